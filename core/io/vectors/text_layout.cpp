#include "core/io/vectors/text_layout.h"

#include "core/base/text.h"
#include "core/io/metadata/row_roles.h"
#include "core/io/tables/csv_writer.h"
#include "core/io/tables/number.h"
#include "core/io/vectors/text_sample.h"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>

namespace sparselens {
namespace {

/// "2 1" over "a 0.5" is a header, but "1990 1" over "1991 2" is a row.
bool startsWithCounts(SampleRecords records) {
    const Fields& first = records.front().fields;
    if (first.size() != 2 || !parseCount(first[0]) || !parseCount(first[1]))
        return false;
    if (records.size() == 1 || findModalFieldCount(records.subspan(1)) != 2)
        return true;
    return first[1] == "1" && (!isNumber(records[1].fields[0]) || parseCount(first[0]) == records.size() - 1);
}

/// Whether a record heads its columns with ascending numbers, as pandas does, possibly beside headings of text.
bool isNumberedHeader(SampleRecords records, Delimiter delimiter) {
    if (records.size() < 2)
        return false;
    const Fields& fields = records.front().fields;
    std::vector<std::size_t> numbers;
    std::size_t textCount = 0;
    bool hasHeading = false;
    for (std::size_t column = 0; column < fields.size(); ++column) {
        const std::string cell = unquoteField(fields[column]);
        if (const auto number = parseCount(cell); number && (numbers.empty() || *number > numbers.back())) {
            numbers.push_back(*number);
        } else if (countFieldNumbers(cell) > 0) {
            return false;
        } else {
            ++textCount;
            const bool isOverNumber = std::ranges::all_of(records.subspan(1), [&](const SampleRecord& row) {
                return countFieldNumbers(row.getField(column)) > 0;
            });
            hasHeading |= (isOverNumber && delimiter != Delimiter::Space) || cell.empty() ||
                          suggestsRole(cell, labelRole) || isIdentifierHeading(cell);
        }
    }
    if (numbers.empty())
        return false;
    const bool isCounted = numbers.front() <= 1 && numbers.back() - numbers.front() + 1 == numbers.size();
    const bool isOverFractions = numbers.size() > 1 && std::ranges::any_of(records[1].fields, isFractional);
    if (hasHeading)
        return isOverFractions || (isCounted && delimiter != Delimiter::Space);
    const auto isInteger = [](std::string_view field) { return isNumber(field) && !isFractional(field); };
    if (isCounted && isOverFractions && numbers.front() == 0 && delimiter != Delimiter::Space &&
        (textCount > 1 || std::ranges::none_of(records[1].fields, isInteger)))
        return true;
    return isCounted && isOverFractions &&
           (textCount == 0 ? delimiter != Delimiter::Space && numbers.size() >= 3
                           : numbers.size() >= (numbers.front() == 0 ? 4 : 8));
}

/// A title or header has few numbers, and none where a row's first would be. Anything else is a row, possibly
/// malformed.
bool isCaption(const SampleRecord& record, std::size_t fields) {
    const std::size_t size = record.fields.size();
    if (record.numbers == 0 || (record.fields[0].starts_with('#') && size != fields && 2 * record.numbers < size))
        return true;
    return size != fields && !isNumber(record.getField(1)) && 2 * record.numbers < size && record.numbers + 1 < fields;
}

/// Orange's .tab files have a line of types and a line of flags under their header. Returns the flags.
std::vector<std::string> takeOrangeHeader(SampleRecords& records) {
    const auto consistsOf = [&](std::size_t record, std::string_view words) {
        return record < records.size() &&
               std::ranges::any_of(
                   records[record].fields, [&](std::string_view field) { return isHeadingAmong(field, words); });
    };
    if (!consistsOf(1, "continuous c") || records[0].numbers + records[1].numbers > 0)
        return {};
    const bool hasFlags =
        records.size() > 2 && records[2].numbers == 0 && consistsOf(2, "meta m class c ignore i weight w");
    std::vector<std::string> flags(1);
    if (hasFlags)
        flags.assign(records[2].fields.begin(), records[2].fields.end());
    records = records.subspan(hasFlags ? 3 : 2);
    return flags;
}

/// Skips titles and a header. Returns the header's cells.
std::vector<std::string> takeCaptions(SampleRecords& records, Delimiter delimiter, ReadJob& job) {
    const std::size_t fields = findModalFieldCount(records);
    std::vector<std::string> headings;
    for (bool first = true; !records.empty() && job.options.header != false; first = false) {
        const SampleRecord& record = records.front();
        const bool isSpecified = first && job.options.header == true;
        const bool isNumbered = headings.empty() && isNumberedHeader(records, delimiter);
        const bool isRowWithDate = !headings.empty() && std::ranges::any_of(record.fields, isDate);
        if (isRowWithDate || (!isSpecified && !isNumbered && !isCaption(record, fields)))
            break;
        // R omits the heading of its row names, and the last columns can be empty in most rows.
        const bool lacksCorner = record.fields.size() + 1 == fields && fields > 2;
        const bool fitsColumns = record.fields.size() == fields || lacksCorner ||
                                 (record.fields.size() > fields && delimiter != Delimiter::Space);
        if (isSpecified || fitsColumns) {
            if (!headings.empty())
                job.warn(formatLocation("line", record.line), "skipped as a second header");
            headings.assign(record.fields.size() + 1 == fields ? 1 : 0, "");
            std::ranges::transform(record.fields, std::back_inserter(headings),
                                   [](std::string_view field) { return removeFormulaGuard(unquoteField(field)); });
            job.detectedProperties.push_back(fmt::format("header on line {}", record.line));
        }
        if (!isSpecified && (!fitsColumns || delimiter == Delimiter::Space)) {
            job.warn(formatLocation("line", record.line),
                     fmt::format("skipped as a {}: {}", fitsColumns ? "header" : "title",
                                 quote(fmt::format("{}", fmt::join(record.fields, " ")))));
        }
        records = records.subspan(1);
    }
    return headings;
}

/// Whether the first field of a row without a header is a label. Words can be numbers, like "1990".
bool startsWithLabel(SampleRecords rows, const ReadJob& job) {
    if (job.options.wordColumn)
        return *job.options.wordColumn;
    if (isTextColumn(rows, 0))
        return true;
    if (job.hasLabels())
        return false;
    std::vector<std::size_t> numbers;
    bool hasFractions = false;
    for (const SampleRecord& row : rows) {
        const std::string_view field = row.fields.front();
        if (!isNumber(field))
            return true;
        if (isFractional(field) || field.starts_with('-'))
            return false;
        numbers.push_back(parseCount(unquoteField(field)).value_or(0));
        hasFractions |= std::ranges::any_of(row.fields, isFractional);
    }
    if (std::ranges::adjacent_find(numbers, [](std::size_t left, std::size_t right) { return left + 1 != right; }) ==
        numbers.end())
        return true;
    std::ranges::sort(numbers);
    if (hasFractions)
        return numbers[1] != 0;
    if (std::ranges::adjacent_find(numbers) != numbers.end())
        return false;
    throw ParameterError(
        Error(job.name, "every field is an integer, so the first column could be the words or a dimension"),
        "say which with `word_column` yes or no");
}

void detectDecimalMark(TextLayout& layout, const TableSource& table, ReadJob& job) {
    DecimalMarkDetector detector;
    for (const TableRow& row : table.sample) {
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            if (table.columns[column].type == ColumnType::Number)
                detector.add(row.getCell(column));
        }
    }
    layout.allowsGrouping = job.options.decimalMark != DecimalMark::Detect;
    layout.decimalMark = !layout.allowsGrouping                          ? detector.getMark()
                         : job.options.decimalMark == DecimalMark::Comma ? ','
                                                                         : '.';
    // Semicolons are the delimiter of locales in which a point separates thousands.
    if (const std::string example = detector.findAmbiguousCell();
        !layout.allowsGrouping && !example.empty() &&
        (layout.decimalMark == ',' || layout.delimiter == Delimiter::Semicolon)) {
        throw ParameterError(
            Error(
                job.name,
                fmt::format("the numbers are ambiguous: in {}, the mark could start the decimals or separate thousands",
                            quote(example))),
            "say which mark is decimal with `decimal_mark` point or comma");
    }
    if (layout.decimalMark == ',')
        job.detectedProperties.emplace_back("decimal commas");
}

/// "cat 0.1, 0.2" would otherwise be the word "cat 0.1" with one value.
void refuseMixedDelimiters(SampleRecords rows, const ReadJob& job) {
    const auto endsInValue = [](const SampleRecord& row) {
        const std::string_view field = row.fields.front();
        const std::size_t blank = field.find_last_of(" \t[,;");
        return blank != std::string_view::npos && !isQuoted(field) && countFieldNumbers(field) == 0 &&
               isFractional(field.substr(blank + 1));
    };
    if (std::ranges::all_of(rows, endsInValue))
        throw Error(job.name, formatLocation("line", rows.front().line),
                    "the word and the values have different delimiters");
}

/// Strips a word2vec header from the rows. Its counts may be separated by a space where the rows have tabs.
void takeCounts(TextLayout& layout, SampleRecords& rows, std::string_view head, ReadJob& job) {
    if (job.options.header == false || (layout.delimiter != Delimiter::Space && layout.delimiter != Delimiter::Tab))
        return;
    const TextSample spaced = sampleText(head, Delimiter::Space, job.options.skipLines);
    if (spaced.records.empty() || !startsWithCounts(spaced.records))
        return;
    layout.declaredRowCount = parseCount(spaced.records.front().fields[0]);
    const std::size_t width = *parseCount(spaced.records.front().fields[1]);
    job.checkShape(*layout.declaredRowCount, width);
    rows = rows.subspan(1);
    if (rows.empty())
        throw Error(job.name,
                    "its header promises " + formatCount(*layout.declaredRowCount, "row") + ", but none follows");
    // A word, a tab, and values between spaces.
    if (layout.delimiter == Delimiter::Tab && findModalFieldCount(rows) == 2 && width > 2) {
        layout.fieldCount = 2;
    } else {
        const bool isBare =
            findModalFieldCount(rows) == width && !job.options.wordColumn.value_or(isTextColumn(rows, 0));
        layout.fieldCount = width + (isBare ? 0 : 1);
        layout.startsWithWord = !isBare;
    }
}

void describeColumns(TableSource& table, const TextLayout& layout, SampleRecords rows,
                     std::vector<std::string> headings, const ReadJob& job) {
    for (const SampleRecord& record : rows) {
        Fields fields = record.fields;
        layout.joinWordFields(fields);
        TableRow& row = table.sample.emplace_back(record.line);
        for (const std::string_view field : fields)
            row.cells.push_back(layout.getCellText(field));
    }
    table.hasHeader = !headings.empty();
    headings.resize(layout.fieldCount);
    const bool hasOnlyValues = layout.delimiter == Delimiter::Space || layout.declaredRowCount;
    for (std::size_t column = 0; column < layout.fieldCount; ++column) {
        TableColumn& profile = table.columns.emplace_back(profileColumn(headings[column], table.sample, column));
        if (hasOnlyValues && profile.type != ColumnType::Vector)
            profile = {.name = profile.name,
                       .type = ColumnType::Number,
                       .filledCount = rows.size(),
                       .distinctCount = rows.size()};
    }
    TableColumn& first = table.columns.front();
    const auto textColumns = findColumns(
        table.columns, [](const TableColumn& column) { return column.isText() && !column.hasOnlyMissingValues; });
    // Without a header, integers before a column of text are a row index; those before the values may be words.
    bool isLabel = layout.startsWithWord;
    if (!hasOnlyValues && textColumns.empty() && first.type == ColumnType::Number)
        isLabel = table.hasHeader
                      ? first.isUnnamed() && !job.hasLabels() && !job.options.transpose && !first.isConsecutive
                      : startsWithLabel(rows, job);
    if (layout.fieldCount == 2 && layout.declaredRowCount && table.columns.back().type == ColumnType::Vector)
        isLabel = true;
    if (isLabel)
        first = {.name = first.name, .isDeclaredText = true, .filledCount = rows.size(), .distinctCount = rows.size()};
    else if (!table.hasHeader && !textColumns.empty() && first.isConsecutive && rows.size() > 1 &&
             !std::ranges::all_of(table.columns,
                                  [](const TableColumn& column) { return column.isInteger || column.isText(); }))
        first.isDeclaredMetadata = true;
}

} // namespace

void TextLayout::joinWordFields(Fields& fields) const {
    if (delimiter != Delimiter::Space || !startsWithWord || fields.size() <= fieldCount)
        return;
    const auto wordEnd = fields.end() - std::ptrdiff_t(fieldCount - 1);
    const std::string_view whole(fields.front().begin(), (wordEnd - 1)->end());
    // A number after a word is a value in a row of the wrong width, unless a header states the width and the number is
    // unlike the values, as in "Apollo 11".
    const auto isValue = [&](std::string_view field) {
        return isNumber(field) &&
               !(declaredRowCount && parseCount(field) && std::all_of(wordEnd, fields.end(), isFractional));
    };
    if (std::none_of(fields.begin() + 1, wordEnd, isValue) || (hasQuotedWords && isQuoted(whole))) {
        fields.front() = whole;
        fields.erase(fields.begin() + 1, wordEnd);
    }
}

std::string TextLayout::getCellText(std::string_view field) const {
    if (delimiter != Delimiter::Space)
        return removeFormulaGuard(unquoteField(field));
    return hasQuotedWords ? unquoteField(field) : std::string(field);
}

TextLayout detectLayout(std::string_view head, Delimiter delimiter, TableSource& table, ReadJob& job) {
    const TextSample sample = sampleText(head, delimiter, job.options.skipLines);
    SampleRecords rows = sample.records;
    if (rows.empty())
        throw Error(job.name, "it is empty");
    TextLayout layout;
    layout.delimiter = sample.delimiter;
    takeCounts(layout, rows, head, job);
    std::vector<std::string> headings;
    std::vector<std::string> flags;
    if (!layout.declaredRowCount) {
        flags = takeOrangeHeader(rows);
        headings = flags.empty() ? takeCaptions(rows, layout.delimiter, job)
                                 : std::ranges::to<std::vector<std::string>>(sample.records.front().fields);
        if (std::ranges::none_of(rows, [](const SampleRecord& row) {
                return row.numbers > 1 || (row.numbers > 0 && row.fields.size() > 1);
            }))
            throw ParameterError(
                Error(job.name, "it has no rows of numbers; it looks like a list of words or other text"),
                "give a list of words with `labels` or `words`");
        const bool isSpaced = layout.delimiter == Delimiter::Space;
        layout.fieldCount =
            isSpaced ? findModalSpacedFieldCount(rows) : std::max(findModalFieldCount(rows), headings.size());
        layout.startsWithWord = isSpaced && layout.fieldCount > 1 &&
                                ((!headings.empty() && headings.front().empty()) || startsWithLabel(rows, job));
    }
    refuseMixedDelimiters(rows, job);
    layout.hasQuotedWords = std::ranges::all_of(
        rows, [](const SampleRecord& row) { return row.fields[0].size() > 1 && row.fields[0].starts_with('"'); });
    describeColumns(table, layout, rows, std::move(headings), job);
    for (std::size_t column = 0; column < std::min(flags.size(), table.columns.size()); ++column)
        table.columns[column].isDeclaredMetadata = !flags[column].empty() && !flags[column].contains('=');
    detectDecimalMark(layout, table, job);
    layout.preambleBytes = rows.front().offset;
    layout.preambleLines = rows.front().line - 1;
    layout.bytesPerRow = std::max((sample.end - layout.preambleBytes) / rows.size(), layout.fieldCount);
    return layout;
}

} // namespace sparselens
