#include "core/base/text.h"
#include "core/io/limits.h"
#include "core/io/tables/fast_number.h"
#include "core/io/tables/list_cell.h"
#include "core/io/tables/number.h"
#include "core/io/tables/text_blocks.h"
#include "core/io/tables/text_input.h"
#include "core/io/vectors/readers.h"
#include "core/io/vectors/row_collector.h"
#include "core/io/vectors/text_layout.h"

#include <algorithm>
#include <fmt/format.h>

namespace sparselens {
namespace {

/// Parses the records of one block.
class RecordParser {
public:
    RecordParser(const TextLayout& layout, const ColumnPlan& plan, bool isList, const ReadJob& job, TextBlock& block)
        : layout_(layout), plan_(plan), job_(job), block_(block), isList_(isList),
          separator_(getCharacter(layout.delimiter)), firstValue_(plan.valueColumns.front()),
          valueEnd_(plan.valueColumns.back() + 1),
          hasFastPath_(!isList && valueEnd_ - firstValue_ == plan.width && separator_ != layout.decimalMark &&
                       !layout.hasQuotedWords) {}

    void parseBlock() {
        for (std::string_view rest = block_.getText(); !rest.empty() && !block_.fault;) {
            const std::size_t valueCount = block_.values.size();
            if (hasFastPath_ && parseRegularRecord(rest))
                continue;
            block_.values.resize(valueCount);
            parseAnyRecord(rest);
        }
    }

private:
    /// Reads the values in place, without listing their fields. Returns false, consuming nothing, for an irregular
    /// record.
    bool parseRegularRecord(std::string_view& text) {
        std::string_view rest = text;
        fields_.clear();
        while (fields_.size() < firstValue_) {
            const std::size_t length =
                separator_ == ' ' ? rest.find_first_of(" \t\n") : getFieldLength(rest, separator_);
            if (rest[length] != separator_ || (length == 0 && separator_ == ' '))
                return false;
            fields_.push_back(trimSpaces(rest.substr(0, length)));
            rest.remove_prefix(length + 1);
        }
        std::size_t lineCount = std::count(text.begin(), rest.begin(), '\n');
        const bool isLast = valueEnd_ == layout_.fieldCount;
        if (job_.hasWordFilter() && plan_.hasLabel && isLast && plan_.cellColumns.front() < firstValue_) {
            if (const std::string word = layout_.getCellText(fields_[plan_.cellColumns.front()]);
                !job_.mayBeRequested(word.substr(0, word.find_first_of(" \t")))) {
                takeLine(text = rest);
                block_.rows.push_back({block_.lineCount, false});
                block_.lineCount += lineCount + 1;
                return true;
            }
        }

        const std::size_t valueCount = block_.values.size();
        block_.values.resize(valueCount + plan_.width);
        const char* at =
            takeValues(rest.data(), rest.data() + rest.size(), std::span(block_.values).subspan(valueCount));
        if (!at)
            return false;
        rest.remove_prefix(at - rest.data());
        if (isLast) {
            if (!trimSpaces(takeLine(rest)).empty())
                return false;
            ++lineCount;
        } else {
            if (*at != separator_)
                return false;
            rest.remove_prefix(1);
            lineCount += takeRecord(rest, layout_.delimiter, lastFields_, true);
            if (valueEnd_ + lastFields_.size() > layout_.fieldCount)
                return false;
        }
        appendCells([&](std::size_t column) {
            return column < firstValue_                      ? fields_[column]
                   : column - valueEnd_ < lastFields_.size() ? lastFields_[column - valueEnd_]
                                                             : "";
        });
        finishRecord(valueCount, lineCount, {});
        text = rest;
        return true;
    }

    /// Returns where the last value ends, or null.
    const char* takeValues(const char* at, const char* end, std::span<float> values) const {
        const char separator = separator_;
        const char decimalMark = layout_.decimalMark;
        for (float& value : values) {
            at = takeFloat(at, end, decimalMark, value);
            if (&value == &values.back())
                return at;
            if (!at || *at != separator)
                return nullptr;
            ++at;
        }
        return at;
    }

    void parseAnyRecord(std::string_view& text) {
        const std::size_t lineCount = takeRecord(text, layout_.delimiter, fields_, true);
        if (fields_.empty()) {
            block_.lineCount += lineCount;
            return;
        }
        const bool isTruncated = block_.isUnterminated && text.empty() && fields_.size() < layout_.fieldCount;
        layout_.joinWordFields(fields_);
        appendCells([&](std::size_t column) { return column < fields_.size() ? fields_[column] : ""; });
        const std::size_t valueCount = block_.values.size();
        std::optional<std::string> error = parseValues();
        if (error && isTruncated)
            error = "the file ends inside this row: " + *error;
        finishRecord(valueCount, lineCount, std::move(error));
    }

    std::optional<std::string> parseValues() {
        if (isList_ && fields_.size() > layout_.fieldCount)
            return fmt::format("it has {}, but the other rows have {}", formatCount(fields_.size(), "field"),
                               layout_.fieldCount);
        if (isList_) {
            const std::string_view field = firstValue_ < fields_.size() ? fields_[firstValue_] : "";
            return parseListCell(isQuoted(field) ? field.substr(1, field.size() - 2) : field, block_.values);
        }
        if (fields_.size() > layout_.fieldCount || fields_.size() < valueEnd_) {
            const std::size_t otherCount = fields_.size() < valueEnd_ ? firstValue_ : layout_.fieldCount - plan_.width;
            return fmt::format("it has {}, but {} {}",
                               formatCount(fields_.size() - std::min(fields_.size(), otherCount), "value"),
                               layout_.declaredRowCount ? "the header promises" : "the other rows have", plan_.width);
        }
        for (std::size_t i = 0; i < plan_.width; ++i) {
            const std::string_view field = fields_[plan_.valueColumns[i]];
            const auto value = parseValue(field);
            if (!value && isNumber(field))
                return fmt::format("value {} is {}, but the other values have another decimal mark", i + 1,
                                   quote(field));
            if (!value)
                return fmt::format("value {} is {}, not a number", i + 1, field.empty() ? "empty" : quote(field));
            block_.values.push_back(*value);
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<float> parseValue(std::string_view field) const {
        const auto value = parseFloat(field, layout_.decimalMark);
        if (value || !layout_.allowsGrouping)
            return value;
        const char groupMark = layout_.decimalMark == '.' ? ',' : '.';
        std::string text = unquoteField(field);
        if (isGroupedInteger(std::string_view(text).substr(0, text.find(layout_.decimalMark)), groupMark))
            std::erase(text, groupMark);
        return parseFloat(text, layout_.decimalMark);
    }

    template <class GetField>
    void appendCells(GetField getField) {
        for (const std::size_t column : plan_.cellColumns) {
            const std::string_view field = getField(column);
            if (field.starts_with('"') || field.starts_with('\''))
                block_.cells.append(layout_.getCellText(field));
            else
                block_.cells.append(field);
        }
    }

    void finishRecord(std::size_t firstValue, std::size_t lineCount, std::optional<std::string> error) {
        if (layout_.startsWithWord && plan_.hasLabel &&
            block_.cells[block_.cells.size() - plan_.cellColumns.size()].size() > maxWordBytes)
            error = "the word is longer than the limit of " + formatByteSize(maxWordBytes);
        block_.finishRow(block_.lineCount, plan_, firstValue, std::move(error));
        block_.lineCount += lineCount;
    }

    const TextLayout& layout_;
    const ColumnPlan& plan_;
    const ReadJob& job_;
    TextBlock& block_;
    bool isList_;
    char separator_;
    std::size_t firstValue_;
    std::size_t valueEnd_;
    bool hasFastPath_;
    Fields fields_;
    Fields lastFields_; ///< Those after the values.
};

/// Delimited text with values in it.
class DelimitedTable final : public TableSource {
public:
    DelimitedTable(InputStream& input, bool isSheet, ReadJob& job) : input_(input), job_(job) {
        name = job.name;
        layout_ = detectLayout(peekRecords(input, ",;\t", job.options.skipLines),
                               isSheet ? Delimiter::Comma : job.options.delimiter, *this, job);
        format = isSheet                                 ? "xlsx"
                 : layout_.declaredRowCount              ? "word2vec-text"
                 : layout_.delimiter == Delimiter::Space ? (layout_.startsWithWord ? "glove" : "text-matrix")
                 : layout_.delimiter == Delimiter::Tab   ? "tsv"
                                                         : "csv";
        if (layout_.delimiter == Delimiter::Semicolon)
            job.detectedProperties.emplace_back("semicolons");
        decimalMark = layout_.decimalMark;
        input.skip(layout_.preambleBytes);
        expectedRowCount = input.getRemainingBytes().value_or(0) / layout_.bytesPerRow;
    }

    void read(const ColumnPlan& plan, const ConsumeBlock& consume) override {
        const bool isList =
            plan.valueColumns.size() == 1 && columns[plan.valueColumns.front()].type == ColumnType::Vector;
        const char separator = getCharacter(layout_.delimiter);
        std::size_t rowCount = 0;
        bool isReading = true;
        parseTextBlocks(
            input_, separator == ' ' ? "" : std::string_view(&separator, 1), layout_.preambleLines + 1,
            [&](TextBlock& block) { RecordParser(layout_, plan, isList, job_, block).parseBlock(); },
            [&](const TextBlock& block) {
                rowCount += block.rows.size();
                if (block.isUnterminated && !block.fault && !block.rows.empty() &&
                    rowCount < layout_.declaredRowCount.value_or(0) && rowCount <= job_.getRowLimit()) {
                    throw Error(name,
                                formatLocation("line", block.firstNumber + block.rows.back().offset,
                                               plan.hasLabel && block.rows.back().isParsed
                                                   ? block.cells[block.cells.size() - plan.cellColumns.size()]
                                                   : ""),
                                "the file ends inside this row; its header promises " +
                                    formatCount(*layout_.declaredRowCount, "row"));
                }
                return isReading = consume(block);
            },
            job_.task);
        if (layout_.declaredRowCount && isReading)
            warnRowCountMismatch(job_, *layout_.declaredRowCount, rowCount);
    }

private:
    InputStream& input_;
    ReadJob& job_;
    TextLayout layout_;
};

} // namespace

LabelledRows readTextVectors(OpenedInput opened, ReadJob& job) {
    const bool isSheet = opened.isWorkbook();
    InputStream input = toText(std::move(opened), job.task);
    return readVerified(input, job, [&] {
        DelimitedTable table(input, isSheet, job);
        return readTableVectors(table, job);
    });
}

} // namespace sparselens
