#include "core/io/metadata/metadata_lines.h"

#include "core/base/text.h"
#include "core/io/metadata/metadata_builder.h"
#include "core/io/metadata/row_table.h"
#include "core/io/tables/json_table.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sparselens {
namespace {

/// The key of labels that came from no table.
constexpr const char* defaultLabelKey = "row_label";

void appendJsonString(std::string_view text, std::string& out) {
    const bool isPlain =
        std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; });
    if (isPlain)
        out.append("\"").append(text) += '"';
    else
        out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

bool differsOnlyInWhiteSpace(std::string_view word, std::string_view label) {
    return (label.empty() && word == "_") || std::ranges::equal(word, label, [](char written, char original) {
               return written == original ||
                      (static_cast<unsigned char>(original) <= ' ' && (written == ' ' || written == '_'));
           });
}

} // namespace

bool needsMetadataLines(const RowInfo& rows) {
    return !rows.columns.empty() ||
           rows.labels.getStrings().getBytes().find_first_of("\n\r\t") != std::string_view::npos;
}

void writeMetadataLines(const RowInfo& rows, const std::function<void(std::string_view)>& write) {
    std::vector<std::string> keys(rows.columns.size() + 1, ",");
    keys.front() = "{";
    for (std::size_t i = 0; i < keys.size(); ++i) {
        appendJsonString(i > 0                       ? rows.columns[i - 1].getName()
                         : rows.labelHeading.empty() ? defaultLabelKey
                                                     : rows.labelHeading,
                         keys[i]);
        keys[i] += ':';
    }
    std::string text;
    for (std::size_t row = 0; row < rows.labels.size(); ++row) {
        appendJsonString(rows.labels[row], text += keys.front());
        for (std::size_t i = 0; i < rows.columns.size(); ++i) {
            const MetadataColumn& column = rows.columns[i];
            const bool isNumber = column.getType() == ColumnType::Number;
            text += keys[i + 1];
            if (column.isMissing(row))
                text += "null";
            else if (isNumber && std::isfinite(column.getNumbers()[row]))
                text += column.formatCell(row);
            else
                appendJsonString(serializeCell(column, row), text);
        }
        text += "}\n";
        if (text.size() > 1 << 20) {
            write(text);
            text.clear();
        }
    }
    write(text);
}

RowInfo readMetadataLines(const std::filesystem::path& file, const Lexicon& words, std::vector<ColumnType> types,
                          const TaskContext& task) {
    OpenedInput input = openInput(file, {}, task);
    const auto source = openJsonTable(input, task);
    if (!source)
        throw Error(file.string(), "it is not JSON Lines");
    RowInfo rows =
        readRowTable(*source, {.labelColumn = "1", .directory = file.parent_path(), .types = std::move(types)}).rows;
    if (rows.labels.size() != words.size()) {
        throw Error(file.string(), fmt::format("it has {}, but the list of words beside it has {}",
                                               formatCount(rows.labels.size(), "row"), words.size()));
    }
    if (rows.labelHeading == defaultLabelKey)
        rows.labelHeading.clear();
    if (rows.labels != words) {
        Lexicon labels;
        for (std::size_t row = 0; row < words.size(); ++row)
            labels.append(differsOnlyInWhiteSpace(words[row], rows.labels[row]) ? rows.labels[row] : words[row]);
        rows.labels = std::move(labels);
    }
    return rows;
}

} // namespace sparselens
