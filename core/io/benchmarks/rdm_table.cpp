#include "core/base/parameter_error.h"
#include "core/io/benchmarks/rdm_sources.h"
#include "core/io/members.h"
#include "core/io/tables/columns.h"
#include "core/io/tables/csv_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sparselens {
namespace {

bool isRdmText(const Table& table, std::string_view cell) {
    return !isMissingValue(cell) && !table.parseNumber(cell);
}

/// The labels of the rows and columns, either of which may be empty, and the numbers.
struct Grid {
    Lexicon rowLabels;
    Lexicon columnLabels;
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<double> values;
};

Grid getGrid(const Table& table) {
    std::span rows(table.rows);
    const auto isHeader = [&](const TableRow& row) {
        return row.cells.size() > 1 &&
               (table.hasDeclaredHeader || row.getCell(0).empty() || isRdmText(table, row.cells.back()));
    };
    while (rows.size() > 1 && rows.front().cells.size() == 1 && isRdmText(table, rows.front().getCell(0)) &&
           (isHeader(rows[1]) || !isRdmText(table, rows[1].getCell(0)) || rows[1].cells.size() != 2))
        rows = rows.subspan(1); // A title.
    const TableRow* header = rows.size() > 1 && isHeader(rows.front()) ? &rows.front() : nullptr;
    rows = rows.subspan(header ? 1 : 0);
    // pandas gives a column of row labels an empty heading, even if they are numbers.
    const bool hasRowLabels =
        (header && header->getCell(0).empty()) ||
        std::ranges::any_of(rows, [&](const TableRow& row) { return isRdmText(table, row.getCell(0)); });
    const std::size_t first = hasRowLabels ? 1 : 0;

    Grid grid;
    grid.rows = rows.size();
    for (const TableRow& row : rows)
        grid.columns = std::max(grid.columns, std::max(row.cells.size(), first) - first);
    // A lower triangle without its diagonal has no value in its first row.
    if (hasRowLabels && rows.front().cells.size() == 1 && grid.columns + 1 == grid.rows)
        ++grid.columns;
    if (header) {
        const bool headsRowLabels = hasRowLabels && header->cells.size() > grid.columns;
        for (const std::string& heading : std::span(header->cells).subspan(headsRowLabels ? 1 : 0))
            grid.columnLabels.append(removeFormulaGuard(heading));
        grid.columns = std::max(grid.columns, grid.columnLabels.size());
    }
    for (const TableRow& row : rows) {
        if (hasRowLabels)
            grid.rowLabels.append(removeFormulaGuard(std::string(row.getCell(0))));
        for (std::size_t column = first; column < first + grid.columns; ++column) {
            // Fisher's z of a correlation matrix is infinite on the diagonal, which buildRdm() does not use.
            const std::optional<double> number =
                isMissingValue(row.getCell(column)) ? NAN : table.parseNumber(row.getCell(column));
            grid.values.push_back(number ? *number : table.parseFiniteNumber(row, column));
        }
    }
    return grid;
}

/// Reorders the columns to match the rows, if both have the same labels.
void alignColumns(Grid& grid, const std::string& file) {
    std::vector<std::size_t> columnIndices;
    Lexicon unmatched;
    for (std::size_t row = 0; row < grid.rows; ++row) {
        if (const auto column = grid.columnLabels.findExactly(grid.rowLabels[row]))
            columnIndices.push_back(*column);
        else
            unmatched.append(grid.rowLabels[row]);
    }
    if (columnIndices.empty())
        return; // The columns are only numbered.
    if (unmatched.size() > 0)
        throw Error(file, "some rows have no column of their label: " + unmatched.formatSample());
    const std::vector<double> unaligned = grid.values;
    for (std::size_t k = 0; k < unaligned.size(); ++k)
        grid.values[k] = unaligned[k - k % grid.columns + columnIndices[k % grid.columns]];
}

} // namespace

RdmValues readTableRdm(const Table& table, const std::shared_ptr<const Lexicon>& labels, RdmKind kind) {
    Grid grid = getGrid(table);
    const auto withItems = [&](Lexicon& own, std::size_t items, RdmKind read) {
        return RdmValues{table.name,
                         {},
                         own.size() == items ? std::make_shared<const Lexicon>(std::move(own))
                                             : resolveSpecifiedLabels(table.name, items, labels),
                         std::move(grid.values),
                         read};
    };
    if (grid.values.size() < 3)
        throw Error(table.name, "it has too few numbers to be an RDM");
    if (std::min(grid.rows, grid.columns) == 1) {
        const std::optional<std::size_t> items = inferItemCount(grid.values.size());
        if (!items || kind == RdmKind::Patterns)
            throw Error(table.name,
                        fmt::format("its {} values are not the pairs of any number of items", grid.values.size()));
        Lexicon none;
        return withItems(none, *items, kind);
    }
    if (grid.rows == grid.columns && kind != RdmKind::Patterns) {
        if (grid.rowLabels.size() > 0 && grid.columnLabels.size() == grid.columns)
            alignColumns(grid, table.name);
        return withItems(grid.rowLabels.size() > 0 ? grid.rowLabels : grid.columnLabels, grid.rows, kind);
    }
    // A square matrix that lost a row or gained a column must not be misread as response patterns.
    if (kind != RdmKind::Patterns && (kind != RdmKind::Detect || grid.columns < 2 * grid.rows)) {
        throw ParameterError(
            Error(table.name, fmt::format("it has {} rows and {} columns of numbers, and an RDM is square", grid.rows,
                                          grid.columns)),
            "if its rows are response patterns, give `rdm_kind` patterns");
    }
    return withItems(grid.rowLabels, grid.rows, RdmKind::Patterns);
}

} // namespace sparselens
