#include "core/io/tables/table.h"

#include "core/io/tables/fields.h"
#include "core/io/tables/number.h"
#include "core/io/tables/table_source.h"
#include "core/io/tables/text_input.h"

#include <algorithm>
#include <cmath>

namespace sparselens {
namespace {

/// The first of tab, semicolon and comma that splits most records. Spaces take precedence if the commas are decimal
/// marks.
Delimiter detectDelimiter(std::string_view text) {
    const auto survey = [&](Delimiter delimiter) {
        std::size_t records = 0;
        std::size_t split = 0;
        std::size_t numbers = 0;
        Fields fields;
        for (std::string_view rest = text; !rest.empty() && records < 200;) {
            takeRecord(rest, delimiter, fields);
            records += !fields.empty();
            split += fields.size() > 1;
            numbers += std::ranges::count_if(fields, isNumber);
        }
        return std::pair(split > 0 && 2 * split >= records, numbers);
    };
    for (const Delimiter delimiter : {Delimiter::Tab, Delimiter::Semicolon}) {
        if (survey(delimiter).first)
            return delimiter;
    }
    const auto [commasSplit, commaNumbers] = survey(Delimiter::Comma);
    const auto [spacesSplit, spaceNumbers] = survey(Delimiter::Space);
    const bool decimalCommas =
        spacesSplit && spaceNumbers > 0 && spaceNumbers >= commaNumbers && text.substr(0, 4096).find(", ") == text.npos;
    return commasSplit && !decimalCommas ? Delimiter::Comma : Delimiter::Space;
}

std::string withPlainSpaces(std::string_view field) {
    constexpr std::string_view noBreakSpace = "\xC2\xA0";
    if (field.find(noBreakSpace) == field.npos)
        return unquoteField(field);
    std::string plain(field);
    for (std::size_t at = 0; (at = plain.find(noBreakSpace, at)) != plain.npos;)
        plain.replace(at, noBreakSpace.size(), " ");
    return std::string(trimSpaces(unquoteField(trimSpaces(plain))));
}

} // namespace

std::optional<double> Table::parseNumber(std::string_view cell) const {
    return sparselens::parseNumber(cell, decimalMark);
}

double Table::parseFiniteNumber(const TableRow& row, std::size_t column) const {
    const auto value = parseNumber(row.getCell(column));
    if (!value || !std::isfinite(*value)) {
        throw Error(name, row.getLocation(),
                    "column " + std::to_string(column + 1) + " should be a number, but is " +
                        (row.getCell(column).empty() ? "empty" : quote(row.getCell(column))));
    }
    return *value;
}

Table readTable(const std::filesystem::path& path, const TableOptions& options, const TaskContext& task) {
    OpenedInput input = openTableInput(path, options.member, task);
    if (const auto source = openTypedTable(input, task))
        return readAllRows(*source);
    TableOptions textOptions = options;
    if (input.isWorkbook())
        textOptions.delimiter = Delimiter::Comma;
    InputStream text = toText(std::move(input), task);
    return parseTable(text.getName(), text.readLines(task), textOptions, task);
}

Table readBenchmarkTable(const std::filesystem::path& path, const std::string& member, const TaskContext& task) {
    Table table = readWithMemberKey("data_member", [&] { return readTable(path, {member}, task); });
    std::erase_if(table.rows, [](const TableRow& row) { return row.getCell(0).starts_with("# "); });
    if (table.rows.empty())
        throw Error(table.name, "it has no rows");
    return table;
}

Table parseTable(std::string name, std::string_view text, const TableOptions& options, const TaskContext& task) {
    Table table{
        std::move(name), options.delimiter == Delimiter::Detect ? detectDelimiter(text) : options.delimiter, '.', {}};
    DecimalMarkDetector decimalMarks;
    Fields fields;
    std::size_t line = 1;
    // Excel's delimiter declaration.
    if (std::string_view rest = text; text.starts_with("sep=") && takeLine(rest).size() == 5) {
        text = rest;
        ++line;
    }
    while (!text.empty()) {
        task.throwIfCancelled();
        TableRow row{line, {}};
        line += takeRecord(text, table.delimiter, fields, options.hasMultilineTabs);
        row.cells.reserve(fields.size());
        for (const std::string_view field : fields) {
            row.cells.push_back(options.spaces == NoBreakSpaces::Kept ? unquoteField(field) : withPlainSpaces(field));
            decimalMarks.add(row.cells.back());
        }
        while (!row.cells.empty() && row.cells.back().empty())
            row.cells.pop_back();
        if (!row.cells.empty())
            table.rows.push_back(std::move(row));
    }
    table.decimalMark = decimalMarks.getMark();
    return table;
}

} // namespace sparselens
