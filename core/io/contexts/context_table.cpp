#include "core/base/text.h"
#include "core/io/contexts/parsers.h"
#include "core/io/members.h"
#include "core/io/tables/csv_writer.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/number.h"
#include "core/io/tables/roles.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace sparselens {
namespace {

using ContextRows = std::span<const TableRow>;

constexpr Role objectRole{"objects", "object_column", "object|gegenstand|objekt|transaction|source|concept name|id"};
constexpr Role attributeRole{"attributes", "attribute_column",
                             "attribute|merkmal|attribut|feature|property|target item|tag|dimension"};
constexpr Role incidenceRole{"incidences", "value_column", "value|incidence|present|has"};

struct PairColumns {
    std::size_t object = 0;
    std::size_t attribute = 1;
    std::optional<std::size_t> value = {}; ///< Unset if every pair is a cross.
    std::size_t count = 2;
};

std::string getContextName(std::string_view cell) {
    return removeFormulaGuard(std::string(trimSpaces(cell)));
}

bool isAmong(std::string_view cell, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, toLowerCase(trimSpaces(cell))) > 0;
}

/// Whether the cell marks an incidence; nullopt if it is neither a true nor a false mark.
std::optional<bool> getCross(std::string_view cell) {
    if (cell.empty() || cell == "0" || cell == "1" || cell == "X")
        return cell == "1" || cell == "X";
    if (isAmong(cell, {"x", "1", "1.0", "1,0", "×", "✓", "✔", "true", "yes", "wahr", "ja", "vrai", "oui"}))
        return true;
    if (isAmong(cell, {"", "0", "0.0", "0,0", ".", "-", "–", "false", "no", "falsch", "nein", "faux", "non"}))
        return false;
    return std::nullopt;
}

bool isCrossOrGap(std::string_view cell) {
    return getCross(cell).has_value();
}

/// Drops titles above the table, Markdown fences around it, and empty columns to its left.
std::vector<TableRow> trimTable(const Table& table) {
    const auto isWide = [](const TableRow& row) {
        const auto filled = std::ranges::count_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
        return filled > 1 || (filled == 1 && row.cells.size() == 2);
    };
    std::vector<TableRow> rows = table.rows;
    std::erase_if(rows, [](const TableRow& row) { return row.cells.size() == 1 && row.getCell(0).starts_with("```"); });
    while (!rows.empty() && std::ranges::all_of(rows, [](const TableRow& row) { return row.getCell(0).empty(); })) {
        for (TableRow& row : rows)
            row.cells.erase(row.cells.begin());
        std::erase_if(rows, [](const TableRow& row) { return row.cells.empty(); });
    }
    rows.erase(rows.begin(), std::ranges::find_if(rows, isWide));
    if (rows.empty())
        throw Error(table.name, "line 1", "a cross table or a list of pairs needs at least two columns");
    return rows;
}

bool holdsPairs(ContextRows rows) {
    const auto wider = std::ranges::count_if(rows, [](const TableRow& row) { return row.cells.size() > 2; });
    // A cross table has only one column of names.
    const auto isNames = [&](std::size_t column) {
        return 2 * std::size_t(std::ranges::count_if(rows,
                                                     [&](const TableRow& row) {
                                                         return !isCrossOrGap(row.getCell(column)) &&
                                                                !isNumber(row.getCell(column));
                                                     })) >
               rows.size() + 1;
    };
    if (const std::size_t width = rows[0].cells.size(); width > 2 && width < 8)
        return std::ranges::count_if(std::views::iota(0UZ, width), isNames) >= 2 &&
               (width == 3 || std::ranges::any_of(rows[0].cells, [](const std::string& heading) {
                    return isHeadingAmong(heading, attributeRole.headings);
                }));
    if (rows[0].cells.size() > 2 || rows[0].getCell(0).empty() || 2 * std::size_t(wider) >= rows.size())
        return false;
    const auto endsInMark = [](const TableRow& row) { return isCrossOrGap(row.getCell(1)); };
    // A table of one attribute has only true and false marks under its heading.
    return isCrossOrGap(rows[0].getCell(1)) || rows.size() == 1 || !std::ranges::all_of(rows.subspan(1), endsInMark);
}

bool hasPairHeader(const std::string& file, ContextRows rows) {
    const auto hasRepeats = [&](std::size_t column) {
        return std::ranges::any_of(rows.subspan(1),
                                   [&](const TableRow& row) { return row.getCell(column) == rows[0].getCell(column); });
    };
    if (hasRepeats(0) || hasRepeats(1))
        return false;
    if (std::ranges::any_of(rows[0].cells, [](const std::string& cell) {
            return isHeadingAmong(cell, objectRole.headings) || isHeadingAmong(cell, attributeRole.headings);
        }))
        return true;
    throw ParameterError(Error(file, rows[0].getLocation(),
                               fmt::format("{} and {} occur nowhere else, so they may be headings or a pair",
                                           quote(rows[0].getCell(0)), quote(rows[0].getCell(1)))),
                         "start the file with the headings object and attribute, or give `header` yes or no");
}

PairColumns assignPairColumns(const std::string& file, const TableRow& header, ContextRows rows,
                              const ContextOptions& options, LoadedContext& loaded) {
    std::vector<TableColumn> columns = profileColumns(header, rows);
    if (columns.size() <= 2 && options.objectColumn.empty() && options.attributeColumn.empty())
        return {};
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (columns.size() > 2 &&
            std::ranges::all_of(rows, [&](const TableRow& row) { return isCrossOrGap(row.getCell(column)); }))
            columns[column].type = ColumnType::Number;
    }
    RoleAssigner roles(file, std::move(columns));
    PairColumns chosen{.count = roles.getColumns().size()};
    std::tie(chosen.object, chosen.attribute) =
        roles.assignPair(objectRole, attributeRole, options.objectColumn, options.attributeColumn);
    RoleAssigner::Candidates numeric = roles.listColumns(ColumnType::Number);
    std::erase_if(numeric, [&](std::size_t column) { return column == 0 && roles.getColumns().front().isConsecutive; });
    if (!numeric.empty() || !options.valueColumn.empty())
        chosen.value = roles.assign(incidenceRole, options.valueColumn, numeric);
    loaded.detectedProperties = roles.getChoices();
    return chosen;
}

FormalContext parsePairsContext(const std::string& file, ContextRows rows, const PairColumns& columns) {
    FormalContext context;
    std::vector<IndexSet> crosses;
    for (const TableRow& row : rows) {
        if (row.cells.size() > columns.count || row.getCell(columns.object).empty() ||
            row.getCell(columns.attribute).empty()) {
            throw Error(
                file, row.getLocation(),
                "a pair is an object and an attribute, but this line has " +
                    (row.getCell(columns.object).empty() ? "no object" : formatCount(row.cells.size(), "cell")));
        }
        const std::optional<bool> isCross = columns.value ? getCross(row.getCell(*columns.value)) : true;
        if (!isCross)
            throw Error(file, row.getLocation(),
                        "the value is " + quote(row.getCell(*columns.value)) +
                            "; a cross is X or 1, and a gap is empty or 0");
        const std::size_t object = context.objects.findOrAppend(getContextName(row.getCell(columns.object)));
        const std::size_t attribute = context.attributes.findOrAppend(getContextName(row.getCell(columns.attribute)));
        crosses.resize(context.objects.size());
        if (*isCross)
            crosses[object].push_back(std::uint32_t(attribute));
    }
    for (const IndexSet& attributes : crosses) {
        context.rows.entries.insert(context.rows.entries.end(), attributes.begin(), attributes.end());
        endContextRow(context.rows);
    }
    return context;
}

FormalContext parseCrossTableContext(const std::string& file, ContextRows rows, std::optional<bool> header) {
    const std::vector<std::string>& top = rows[0].cells;
    // Headings may be numbers or letters that resemble incidence marks, but then the corner is empty or the rest are
    // not.
    const bool hasHeader = header.value_or(top[0].empty() || !std::all_of(top.begin() + 1, top.end(), isCrossOrGap) ||
                                           isAmong(top[0], {"name", "object", "objects"}));
    const ContextRows body = rows.subspan(hasHeader ? 1 : 0);
    const auto holdsForAll = [&](auto condition) { return !body.empty() && std::ranges::all_of(body, condition); };
    // R's write.table omits the corner cell.
    const bool lacksCorner = hasHeader && !top[0].empty() &&
                             holdsForAll([&](const TableRow& row) { return row.cells.size() == top.size() + 1; });
    const bool hasNames = top[0].empty() || lacksCorner || isAmong(top[0], {"name", "object", "objects", "id"}) ||
                          !holdsForAll([](const TableRow& row) { return isCrossOrGap(row.getCell(0)); });
    const std::size_t first = hasNames ? 1 : 0;

    FormalContext context;
    if (hasHeader) {
        for (std::size_t column = lacksCorner ? 0 : first; column < top.size(); ++column) {
            if (top[column].empty())
                throw Error(file, rows[0].getLocation(), fmt::format("column {} has no attribute's name", column + 1));
            context.attributes.append(getContextName(top[column]));
        }
    }
    for (const TableRow& row : body) {
        while (!hasHeader && context.attributes.size() + first < row.cells.size())
            context.attributes.append(std::to_string(context.attributes.size() + 1));
        if (hasNames && row.getCell(0).empty())
            throw Error(file, row.getLocation(), "this row has no object's name");
        if (row.cells.size() > context.attributes.size() + first) {
            throw Error(file, row.getLocation(),
                        fmt::format("this row has {} for {}", formatCount(row.cells.size() - first, "cell"),
                                    formatCount(context.attributes.size(), "attribute")));
        }
        context.objects.append(hasNames ? getContextName(row.getCell(0)) : std::to_string(context.objects.size() + 1));
        for (std::size_t column = first; column < row.cells.size(); ++column) {
            const std::optional<bool> cross = getCross(row.getCell(column));
            if (!cross) {
                throw Error(file, row.getLocation(),
                            fmt::format("the cell under {} is {}; a cross is X or 1, and a gap is empty or 0",
                                        quote(context.attributes[column - first]), quote(row.getCell(column))));
            }
            if (*cross)
                context.rows.entries.push_back(std::uint32_t(column - first));
        }
        context.rows.endList();
    }
    return context;
}

} // namespace

LoadedContext parseTableContext(const Table& table, const ContextOptions& options) {
    const std::vector<TableRow> rows = trimTable(table);
    LoadedContext loaded{{}, options.format};
    if (loaded.format == ContextFormat::Detect)
        loaded.format =
            !options.attributeColumn.empty() || holdsPairs(rows) ? ContextFormat::Pairs : ContextFormat::CrossTable;
    if (loaded.format == ContextFormat::Pairs) {
        const bool hasHeader = options.header ? *options.header
                                              : table.hasDeclaredHeader || !options.attributeColumn.empty() ||
                                                    hasPairHeader(table.name, rows);
        const ContextRows body = ContextRows(rows).subspan(hasHeader ? 1 : 0);
        loaded.context = parsePairsContext(
            table.name, body, assignPairColumns(table.name, hasHeader ? rows[0] : TableRow(), body, options, loaded));
    } else {
        loaded.context = parseCrossTableContext(table.name, rows, table.hasDeclaredHeader ? true : options.header);
    }
    return loaded;
}

} // namespace sparselens
