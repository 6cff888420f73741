#include "core/io/metadata/attach_metadata.h"

#include "core/base/index_lists.h"
#include "core/base/parameter_error.h"
#include "core/base/text.h"
#include "core/io/members.h"
#include "core/io/metadata/row_table.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace sparselens {
namespace {

RowTable readMetadataTable(const AttachOptions& options, const TaskContext& task) {
    OpenedInput input = openTableInput(options.file, {}, task);
    std::unique_ptr<TableSource> source = openTypedTable(input, task);
    if (!source) {
        Table table =
            readTable(options.file, {.member = {}, .spaces = NoBreakSpaces::Kept, .hasMultilineTabs = true}, task);
        // A table of one column has no delimiter, so spaces are part of its cells.
        if (table.delimiter == Delimiter::Space && std::ranges::any_of(table.rows, [&](const TableRow& row) {
                return row.cells.size() != table.rows.front().cells.size();
            }))
            table = readTable(options.file, {{}, Delimiter::Tab, NoBreakSpaces::Kept, true}, task);
        const auto isHeader = [isWide = findCommonWidth(table.rows) > 1](const TableRow& row) {
            return !isWide || row.cells.size() > 1;
        };
        table.rows.erase(table.rows.begin(), std::ranges::find_if(table.rows, isHeader)); // Titles.
        source = makeTableSource(std::move(table), true);
    }
    return readRowTable(*source, {options.labelColumn, options.pictureColumn, false, options.file.parent_path()});
}

Lexicon toLexicon(const MetadataColumn& column) {
    Lexicon cells;
    for (std::size_t row = 0; row < column.getRowCount(); ++row)
        cells.append(column.formatCell(row));
    return cells;
}

struct KeyMatch {
    std::string column;
    std::vector<std::size_t> tableRows = {}; ///< For each row, or absentRow.
    std::size_t matchCount = 0;
    std::string repeatedKey = {}; ///< A key in use that the table has several times.
};

/// A key is looked up exactly, then ignoring case. A table row at the row's own position takes precedence.
KeyMatch matchKeys(const Lexicon& keys, const MetadataColumn& column, std::span<const std::size_t> sourceRows) {
    const Lexicon tableKeys = toLexicon(column);
    Lexicon lowerKeys;
    std::vector<bool> isRepeated(tableKeys.size());
    for (std::size_t row = 0; row < tableKeys.size(); ++row) {
        lowerKeys.append(toLowerCase(tableKeys[row]));
        if (const std::size_t first = *tableKeys.findExactly(tableKeys[row]); first != row)
            isRepeated[first] = true;
    }
    KeyMatch match{column.getName()};
    for (std::size_t row = 0; row < keys.size(); ++row) {
        const bool isAligned = sourceRows[row] < tableKeys.size() && tableKeys[sourceRows[row]] == keys[row];
        std::optional<std::size_t> found = keys[row].empty() && !isAligned ? std::nullopt
                                           : isAligned                     ? sourceRows[row]
                                                                           : tableKeys.findExactly(keys[row]);
        if (!found && !keys[row].empty())
            found = lowerKeys.findExactly(toLowerCase(keys[row]));
        if (found && !isAligned && isRepeated[*found])
            match.repeatedKey = keys[row];
        match.tableRows.push_back(found.value_or(absentRow));
        match.matchCount += found ? 1 : 0;
    }
    return match;
}

/// The text column that matches the most labels, if it matches half of the rows or of the table's. A table whose size
/// excludes matching by position needs only one match.
std::optional<KeyMatch> detectKey(const RowInfo& rows, const RowInfo& table, std::span<const std::size_t> sourceRows,
                                  bool fitsPositions) {
    KeyMatch best;
    for (const MetadataColumn& column : table.columns) {
        if (column.getType() == ColumnType::Number || column.getType() == ColumnType::Picture)
            continue;
        if (KeyMatch match = matchKeys(rows.labels, column, sourceRows); match.matchCount > best.matchCount)
            best = std::move(match);
    }
    const std::size_t threshold = fitsPositions ? std::min(rows.labels.size(), table.labels.size()) / 2 : 0;
    return best.matchCount > threshold ? std::optional(std::move(best)) : std::nullopt;
}

} // namespace

AttachResult attachMetadata(RowInfo& rows, const RowOrigin& origin, const AttachOptions& options,
                            const TaskContext& task) {
    RowTable table = readWithMemberKey({}, [&] { return readMetadataTable(options, task); });
    const std::string tableHeading = std::exchange(table.rows.labelHeading, {});
    if (!tableHeading.empty() || (table.hasLabels && !table.rows.findColumn(ColumnType::Picture)))
        table.rows.columns.emplace(table.rows.columns.begin(), tableHeading.empty() ? "key" : tableHeading,
                                   ColumnType::Text, table.rows.labels.getStrings());
    const std::size_t tableRowCount = table.rows.labels.size();
    const std::vector<std::size_t> sourceRows =
        origin.sourceRows.empty() ? makeIndexRange<std::size_t>(rows.labels.size()) : origin.sourceRows;
    const bool fitsPositions = origin.sourceRowCount ? tableRowCount == *origin.sourceRowCount
                                                     : sourceRows.empty() || sourceRows.back() < tableRowCount;

    std::optional<KeyMatch> match;
    if (!options.keyColumn.empty()) {
        const MetadataColumn key = table.rows.getColumn(options.keyColumn, table.name);
        match = matchKeys(rows.labels, key, sourceRows);
        if (const MetadataColumn* own = rows.findColumn(key.getName())) {
            if (KeyMatch byColumn = matchKeys(toLexicon(*own), key, sourceRows);
                byColumn.matchCount >= match->matchCount)
                match = std::move(byColumn);
        }
        if (match->matchCount == 0)
            throw Error(table.name,
                        fmt::format("its column {}, with {}, matches none of the rows, such as {}",
                                    quote(key.getName()), toLexicon(key).formatSample(), rows.labels.formatSample()));
    } else if (!origin.isNumbered) {
        match = detectKey(rows, table.rows, sourceRows, fitsPositions);
    }

    if (!match) {
        if (!fitsPositions) {
            throw ParameterError(
                Error(table.name,
                      fmt::format("it has {} under its header, but there are {}{}", formatCount(tableRowCount, "row"),
                                  origin.sourceRowCount ? "" : "at least ",
                                  formatCount(origin.sourceRowCount.value_or(sourceRows.back() + 1), "vector"))),
                "to match them by a column, name it with `metadata_key`");
        }
        if (origin.isNumbered && table.hasLabels) {
            rows.labels = table.rows.labels.selectRows(sourceRows);
            rows.labelHeading = tableHeading;
            std::erase_if(table.rows.columns, [&](const MetadataColumn& column) {
                return column.getName() == (tableHeading.empty() ? "key" : tableHeading);
            });
        }
        rows.addColumns(table.rows, sourceRows);
        return {"metadata matched by position"};
    }

    AttachResult result{"metadata matched by column " + quote(match->column)};
    std::erase_if(table.rows.columns, [&](const MetadataColumn& column) { return column.getName() == match->column; });
    rows.addColumns(table.rows, match->tableRows);
    if (match->matchCount < rows.labels.size()) {
        const std::size_t example = std::ranges::find(match->tableRows, absentRow) - match->tableRows.begin();
        result.warnings.push_back(
            {table.name, fmt::format("it describes {} of {}; the others, such as {}, get missing values",
                                     fmt::group_digits(match->matchCount), formatCount(rows.labels.size(), "row"),
                                     quote(rows.labels[example]))});
    }
    if (!match->repeatedKey.empty())
        result.warnings.push_back(
            {table.name, "some keys, such as " + quote(match->repeatedKey) + ", have several rows; the first is used"});
    return result;
}

} // namespace sparselens
