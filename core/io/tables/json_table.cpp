#include "core/io/tables/json_table.h"

#include "core/base/base64.h"
#include "core/base/text.h"
#include "core/io/limits.h"
#include "core/io/tables/fast_number.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/json_records.h"
#include "core/io/tables/list_cell.h"
#include "core/io/tables/number.h"
#include "core/io/tables/text_blocks.h"
#include "core/io/tables/text_input.h"

#include <cmath>
#include <expected>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unordered_map>

namespace sparselens {
namespace {

using simdjson::dom::element;

/// Python's json module writes NaN and Infinity, which JSON lacks. They become null.
std::string replaceNonFiniteTokens(std::string_view text) {
    std::string replaced;
    bool isInString = false;
    while (!text.empty()) {
        std::size_t length = isInString && text.size() > 1 && text[0] == '\\' ? 2 : 1;
        isInString ^= text[0] == '"';
        std::string_view output = text.substr(0, length);
        for (const std::string_view token : {"NaN", "Infinity", "-Infinity"}) {
            if (!isInString && text.starts_with(token)) {
                length = token.size();
                output = "null";
            }
        }
        replaced += output;
        text.remove_prefix(length);
    }
    return replaced;
}

/// simdjson reports no position, so the error comes from a second parser.
std::string explainSyntaxError(const std::string& text, simdjson::error_code code) {
    try {
        const auto discard = [](int, nlohmann::json::parse_event_t, nlohmann::json&) { return false; };
        if (code != simdjson::DEPTH_ERROR)
            std::ignore = nlohmann::json::parse(text, discard);
    } catch (const nlohmann::json::exception& error) {
        const std::string_view message = error.what();
        return sanitizeUtf8(message.substr(message.find(']') + 2, 200));
    }
    return simdjson::error_message(code);
}

/// The parsed value, valid until the parser's next use, or the error message.
std::expected<element, std::string> parseJson(simdjson::dom::parser& parser, std::string_view text) {
    element value;
    if (!parser.parse(text.data(), text.size()).get(value))
        return value;
    const std::string repaired = replaceNonFiniteTokens(text);
    if (const simdjson::error_code code = parser.parse(repaired).get(value))
        return std::unexpected("it is not valid JSON: " + explainSyntaxError(repaired, code));
    return value;
}

std::string formatField(const JsonField& field) {
    if (const auto* label = std::get_if<std::string_view>(&field.value))
        return std::string(*label);
    const element value = std::get<element>(field.value);
    if (value.type() == simdjson::dom::element_type::DOUBLE)
        return fmt::to_string(value.get_double().value_unsafe());
    if (!value.is_string())
        return value.is_null() ? "" : simdjson::minify(value);
    const std::string_view text = value.get_string().value_unsafe();
    // Embeddings APIs send little-endian float32 values as base64 on request.
    if (const auto bytes = field.key == "embedding" ? decodeBase64(text) : std::nullopt;
        bytes && bytes->size() >= 8 && bytes->size() % sizeof(float) == 0) {
        std::vector<float> values(bytes->size() / sizeof(float));
        std::memcpy(values.data(), bytes->data(), bytes->size());
        return fmt::format("[{}]", fmt::join(values, ","));
    }
    return std::string(text);
}

/// Null becomes NaN. False if the value holds anything but numbers.
bool appendNumbers(element value, std::vector<float>& values) {
    if (!value.is_array()) {
        values.push_back(value.is_number() ? float(value.get_double().value_unsafe()) : NAN);
        return value.is_number() || value.is_null();
    }
    for (const element item : simdjson::dom::array(value.get_array().value_unsafe())) {
        if (double number = 0; !item.get(number))
            values.push_back(float(number));
        else if (!appendNumbers(item, values))
            return false;
    }
    return true;
}

/// JSON Lines is streamed and parsed in parallel. A document is parsed whole.
class JsonTable final : public TableSource {
public:
    JsonTable(InputStream input, const TaskContext& task) : input_(std::move(input)), task_(task) {
        name = input_.getName();
        if (isJsonLines())
            sampleLines();
        else
            sampleDocument();
        if (sample.empty())
            throw Error(name, "the JSON holds no records");
        for (std::size_t column = 0; column < keys_.size(); ++column) {
            const bool isPosition = keys_[column].starts_with(positionPrefix);
            hasHeader |= !isPosition;
            // The keys of pandas' index are strings even if they are row numbers.
            columns.push_back(profileColumn(isPosition ? "" : keys_[column], sample, column,
                                            isString_[column] && !keys_[column].empty()));
        }
    }

    void read(const ColumnPlan& plan, const ConsumeBlock& consume) override {
        if (document_)
            return readDocument(plan, consume);
        const auto parseBlock = [&](TextBlock& block) {
            simdjson::dom::parser parser;
            for (std::string_view rest = block.getText(); !rest.empty() && !block.fault; ++block.lineCount) {
                const std::string_view line = trimSpaces(takeLine(rest));
                if (line.empty())
                    continue;
                if (const auto value = parseJson(parser, line))
                    visitLineRecords(
                        *value, [&](const auto& fields) { return appendRow(fields, block.lineCount, plan, block); });
                else
                    block.fault = {block.lineCount, {}, value.error()};
            }
        };
        parseTextBlocks(input_, {}, 1, parseBlock, consume, task_);
    }

private:
    /// Whether the first line is a whole value, and more follows or the extension says so.
    bool isJsonLines() {
        std::string_view head;
        for (std::size_t size = 1 << 16; size <= maxLineBytes; size *= 4) {
            head = input_.peek(size);
            const bool isWhole = head.size() < size;
            head.remove_prefix(std::min(head.find_first_not_of(" \t\r\n"), head.size()));
            if (isWhole || head.substr(0, head.size() / 2).contains('\n'))
                break;
        }
        const std::string_view line = takeLine(head);
        return (name.ends_with(".jsonl") || head.find_first_not_of(" \t\r\n") != head.npos) &&
               (line.ends_with('}') || line.ends_with(']') || line.ends_with(' ')) &&
               parseJson(parser_, line).has_value();
    }

    void sampleLines() {
        format = "jsonl";
        const std::string_view head = peekRecords(input_, {});
        std::string_view rest = head;
        for (std::size_t number = 1; !rest.empty() && sample.size() < sampledRowCount; ++number) {
            if (const auto value = parseJson(parser_, takeLine(rest)))
                visitLineRecords(*value, [&](const auto& fields) { return addSampleRow(fields, number); });
        }
        expectedRowCount = input_.getRemainingBytes().value_or(0) * sample.size() / (head.size() - rest.size());
    }

    void sampleDocument() {
        format = "json";
        unit = "record";
        const auto root = parseJson(parser_, input_.readAll(task_));
        if (!root)
            throw Error(name, root.error());
        document_ = *root;
        visitDocumentRecords(*root, [&](const auto& fields) { return addSampleRow(fields, sample.size() + 1); });
    }

    bool addSampleRow(const std::vector<JsonField>& fields, std::size_t number) {
        TableRow& row = sample.emplace_back(number, std::vector<std::string>(), unit);
        for (const JsonField& field : fields) {
            const std::size_t column = columnByKey_.try_emplace(field.key, keys_.size()).first->second;
            if (column == keys_.size()) {
                keys_.push_back(field.key);
                isString_.push_back(false);
            }
            const element* value = std::get_if<element>(&field.value);
            isString_[column] = isString_[column] || !value || value->is_string();
            row.cells.resize(keys_.size());
            row.cells[column] = formatField(field);
        }
        return sample.size() < sampledRowCount;
    }

    void readDocument(const ColumnPlan& plan, const ConsumeBlock& consume) const {
        constexpr std::size_t blockRowCount = 256;
        RowBlock block;
        bool isReading = true;
        visitDocumentRecords(*document_, [&](const auto& fields) {
            if (appendRow(fields, block.rows.size(), plan, block) && block.rows.size() < blockRowCount)
                return true;
            task_.report("Reading", std::nullopt);
            isReading = consume(block) && !block.fault;
            block.firstNumber += block.rows.size();
            block.clear();
            return isReading;
        });
        if (isReading)
            consume(block);
    }

    bool appendRow(const std::vector<JsonField>& fields, std::size_t offset, const ColumnPlan& plan,
                   RowBlock& block) const {
        std::vector<const JsonField*> byColumn(keys_.size());
        for (std::size_t i = 0; i < fields.size(); ++i) {
            if (i < keys_.size() && keys_[i] == fields[i].key)
                byColumn[i] = &fields[i];
            else if (const auto known = columnByKey_.find(fields[i].key); known != columnByKey_.end())
                byColumn[known->second] = &fields[i];
            else
                block.extraCells.push_back({block.rows.size(), fields[i].key, formatField(fields[i])});
        }
        for (const std::size_t column : plan.cellColumns)
            block.cells.append(byColumn[column] ? formatField(*byColumn[column]) : "");
        const std::size_t firstValue = block.values.size();
        std::optional<std::string> error;
        for (const std::size_t column : plan.valueColumns) {
            const element* value = byColumn[column] ? std::get_if<element>(&byColumn[column]->value) : nullptr;
            if (error || !value || value->is_null())
                continue;
            if (value->is_string()) {
                const std::string text = formatField(*byColumn[column]);
                const std::string padded = text + std::string(floatParserPadding, ' ');
                error = parseListCell(std::string_view(padded).substr(0, text.size()), block.values);
            } else if (!appendNumbers(*value, block.values)) {
                error = fmt::format("value {} is not a JSON number", block.values.size() - firstValue);
            }
        }
        return block.finishRow(offset, plan, firstValue, std::move(error));
    }

    InputStream input_;
    const TaskContext& task_;
    simdjson::dom::parser parser_;
    std::optional<element> document_;
    std::vector<std::string> keys_;
    std::vector<bool> isString_;
    std::unordered_map<std::string, std::size_t> columnByKey_;
};

} // namespace

bool isJson(OpenedInput& input) {
    if (input.package)
        return false;
    // Without white space, byte-order marks and the zero bytes of UTF-16.
    std::string head(input.stream.peek(256));
    std::erase_if(head, [](char byte) { return isBlank(byte) || byte == '\n' || byte == 0; });
    head.erase(0, head.find_first_not_of("\xef\xbb\xbf\xff\xfe"));
    if (!head.starts_with('{') && !head.starts_with('['))
        return false;
    const std::string name = toLowerCase(input.stream.getName());
    if (name.contains(".json") || name.contains(".ndjson"))
        return true;
    if (head.starts_with("{\""))
        return head.contains("\":");
    const std::size_t second = head.find_first_not_of('[');
    return head.starts_with('[') && second != head.npos &&
           (head.substr(second, 2) == "{\"" || (head[second] == '"' && head.contains("\",")) ||
            isNumber(head.substr(second, head.find(',') - second)));
}

std::unique_ptr<TableSource> openJsonTable(OpenedInput& input, const TaskContext& task) {
    return isJson(input) ? std::make_unique<JsonTable>(toText(std::move(input), task), task) : nullptr;
}

} // namespace sparselens
