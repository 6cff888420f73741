#include "core/io/annotation_file.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/bytes/input_stream.h"
#include "core/io/members.h"
#include "core/io/output_guard.h"
#include "core/io/tables/columns.h"
#include "core/io/tables/csv_writer.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/roles.h"
#include "core/io/tables/text_input.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

namespace sparselens {
namespace {

constexpr std::size_t headerByteCount = 256;

/// Empty if `path` is absent or is not a table.
Table readExistingTable(const std::filesystem::path& path) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
        return {};
    try {
        return readTable(path, {.member = {}, .spaces = NoBreakSpaces::Kept});
    } catch (const Error&) {
        return {};
    }
}

std::optional<std::size_t> findAnnotationColumn(const TableRow& header, std::initializer_list<std::string_view> keys) {
    return findColumnByHeading(header, {keys.begin(), keys.size()});
}

std::vector<TableRow>::const_iterator findAnnotationHeader(const Table& table) {
    return std::ranges::find_if(table.rows, [](const TableRow& row) {
        return findAnnotationColumn(row, {"dimension"}) &&
               findAnnotationColumn(row, {"label", "name", "tags", "tag", "note", "notes"});
    });
}

Annotations readLabelsByLine(const std::filesystem::path& path, std::size_t dimensions, const TaskContext& task) {
    const std::string whole = readText(path, task);
    std::string_view text = std::string_view(whole).substr(0, whole.find_last_not_of(" \t\r\n") + 1);
    Annotations annotations;
    std::size_t lines = 0;
    for (; !text.empty(); ++lines) {
        if (const std::string_view label = trimSpaces(takeLine(text)); !label.empty())
            annotations[lines].label = sanitizeUtf8(label);
    }
    if (lines != dimensions) {
        throw Error(
            path.string(),
            fmt::format(R"(head its columns "dimension" and "label", or give one label on each line: it has {} for {})",
                        formatCount(lines, "line"), formatCount(dimensions, "dimension")));
    }
    return annotations;
}

/// The user-entered cells of an annotation table, by dimension and heading key. Empty for any other table.
std::map<std::pair<std::string, std::string>, std::string> collectAnnotationCells(const Table& table) {
    std::map<std::pair<std::string, std::string>, std::string> cells;
    const auto header = findAnnotationHeader(table);
    if (header == table.rows.end())
        return cells;
    const std::size_t dimensionColumn = findAnnotationColumn(*header, {"dimension"}).value();
    for (const TableRow& row : std::span(header + 1, table.rows.end())) {
        for (const auto& [column, cell] : std::views::enumerate(row.cells)) {
            const std::string heading = normalizeHeading(header->getCell(column));
            if (!cell.empty() && heading != "dimension" && heading != "topwords")
                cells[{std::string(row.getCell(dimensionColumn)), heading}] = removeFormulaGuard(cell);
        }
    }
    return cells;
}

} // namespace

void checkAnnotationsPreserved(const std::filesystem::path& path, const std::string& replacement) {
    const Table existing = readExistingTable(path);
    const auto kept = collectAnnotationCells(parseTable({}, replacement, {{}, Delimiter::Comma, NoBreakSpaces::Kept}));
    for (const auto& [key, cell] : collectAnnotationCells(existing)) {
        if (const auto found = kept.find(key); found == kept.end() || found->second != cell)
            throw OutputConflict(path, fmt::format("it has {} for dimension {}, which the new table lacks", quote(cell),
                                                   quote(key.first)));
    }
}

void checkNoAnnotations(const std::filesystem::path& path) {
    // A large earlier output is not parsed unless its start has the heading.
    if (std::error_code ignored;
        !std::filesystem::is_regular_file(path, ignored) ||
        !normalizeHeading(InputStream::fromFile(path).peek(headerByteCount)).contains("dimension"))
        return;
    const Table table = readExistingTable(path);
    const auto header = findAnnotationHeader(table);
    if (header == table.rows.end() || (header->cells.size() > 2 && !findAnnotationColumn(*header, {"tags", "note"})))
        return;
    if (const auto cells = collectAnnotationCells(table); !cells.empty()) {
        const auto& [key, cell] = *cells.begin();
        throw OutputConflict(
            path, fmt::format("it is a table of labels, with {} for dimension {}", quote(cell), quote(key.first)));
    }
}

std::string formatAnnotationsCsv(const Annotations& annotations, std::span<const std::string> topWords) {
    CsvWriter csv;
    csv.addText("dimension").addText("label").addText("tags").addText("note").addText("top_words").endRow();
    for (std::size_t dimension = 0; dimension < topWords.size(); ++dimension) {
        const auto [label, tags, note] = annotations.contains(dimension) ? annotations.at(dimension) : Annotation();
        csv.addNumber(double(dimension))
            .addText(label)
            .addText(tags)
            .addText(note)
            .addText(topWords[dimension])
            .endRow();
    }
    return csv.getText();
}

Annotations readAnnotations(const std::filesystem::path& path, std::span<const std::string> topWords,
                            const TaskContext& task) {
    const Table table = readTable(path, {.member = {}, .spaces = NoBreakSpaces::Kept}, task);
    const auto header = findAnnotationHeader(table);
    if (header == table.rows.end())
        return readLabelsByLine(path, topWords.size(), task);

    const std::size_t numbers = findAnnotationColumn(*header, {"dimension"}).value();
    Annotations annotations;
    std::set<std::size_t> seen;
    for (const TableRow& row : std::span(header + 1, table.rows.end())) {
        const auto toText = [&](std::initializer_list<std::string_view> keys) {
            const auto column = findAnnotationColumn(*header, keys);
            return column ? sanitizeUtf8(removeFormulaGuard(std::string(row.getCell(*column)))) : std::string();
        };
        const double number = table.parseFiniteNumber(row, numbers);
        if (number < 0 || number >= double(topWords.size()) || number != std::floor(number))
            throw Error(table.name, row.getLocation(),
                        fmt::format("the dimensions are 0 to {}, not {}", topWords.size() - 1, number));
        const auto dimension = std::size_t(number);
        if (!seen.insert(dimension).second)
            throw Error(table.name, row.getLocation(), fmt::format("dimension {} is there twice", dimension));
        if (row.cells.size() > header->cells.size())
            throw Error(table.name, row.getLocation(),
                        "it has more cells than the header; put text with commas in quotes");
        if (const std::string words = toText({"topwords"}); !words.empty() && words != topWords[dimension]) {
            throw Error(table.name, row.getLocation(),
                        fmt::format("these labels are for another model: its dimension {} is {}, but here it is {}. "
                                    "Carry them over from that model, or delete the column top_words",
                                    dimension, quote(words), quote(topWords[dimension])));
        }
        if (const Annotation read{toText({"label", "name"}), toText({"tags", "tag"}), toText({"note", "notes"})};
            read != Annotation())
            annotations[dimension] = read;
    }
    return annotations;
}

} // namespace sparselens
