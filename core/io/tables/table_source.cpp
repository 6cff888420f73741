#include "core/io/tables/table_source.h"

#include "core/base/index_lists.h"
#include "core/base/text.h"
#include "core/io/tables/arrow_table.h"
#include "core/io/tables/json_table.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fmt/format.h>
#include <map>

namespace sparselens {

void RowBlock::clear() {
    rows.clear();
    values.clear();
    cells.clear();
    extraCells.clear();
    fault.reset();
}

bool RowBlock::finishRow(std::size_t offset, const ColumnPlan& plan, std::size_t firstValue,
                         std::optional<std::string> error) {
    const std::span<const float> row = std::span(values).subspan(firstValue);
    if (!error && row.size() != plan.width)
        error = row.empty() ? "it has no vector"
                            : fmt::format("it has {}, but the other rows have {}", formatCount(row.size(), "value"),
                                          plan.width);
    if (const auto column = error ? std::nullopt : findFirstNonFinite(row))
        error = formatNonFiniteError(*column, row[*column]);
    if (error) {
        fault = {offset, std::string(plan.hasLabel ? cells[cells.size() - plan.cellColumns.size()] : ""),
                 std::move(*error)};
        return false;
    }
    rows.push_back({offset});
    return true;
}

void TableSource::checkBlock(const RowBlock& block) const {
    if (block.fault)
        throw Error(name, formatLocation(unit, block.firstNumber + block.fault->offset, block.fault->label),
                    block.fault->cause);
}

OpenedInput openTableInput(const std::filesystem::path& path, const std::string& member, const TaskContext& task) {
    if (listShardFiles(path).empty())
        return openInput(path, member, task);
    return {.stream = InputStream::fromBytes(path.string(), {}), .shardDirectory = path};
}

std::unique_ptr<TableSource> openTypedTable(OpenedInput& input, const TaskContext& task) {
    if (input.package)
        return nullptr;
    auto source = openArrowTable(input, task);
    return source ? std::move(source) : openJsonTable(input, task);
}

Table readAllRows(TableSource& source) {
    Table table{source.name, Delimiter::Detect, '.', {{0, {}, "header"}}, source.hasHeader};
    for (const TableColumn& column : source.columns)
        table.rows.front().cells.push_back(column.name);
    const std::size_t width = source.columns.size();
    std::map<std::string, std::size_t> extraColumns;
    source.read({.cellColumns = makeIndexRange<std::size_t>(width)}, [&](const RowBlock& block) {
        const std::size_t firstRow = table.rows.size();
        for (std::size_t row = 0; row < block.rows.size(); ++row) {
            TableRow& added = table.rows.emplace_back(block.firstNumber + block.rows[row].offset,
                                                      std::vector<std::string>(), source.unit);
            for (std::size_t column = 0; column < width; ++column)
                added.cells.emplace_back(block.cells[row * width + column]);
        }
        for (const RowBlock::ExtraCell& cell : block.extraCells) {
            const std::size_t column = extraColumns.try_emplace(cell.column, width + extraColumns.size()).first->second;
            for (const auto& [row, text] : {std::pair{0UZ, cell.column}, {firstRow + cell.row, cell.text}}) {
                table.rows[row].cells.resize(std::max(table.rows[row].cells.size(), column + 1));
                table.rows[row].cells[column] = text;
            }
        }
        source.checkBlock(block);
        return true;
    });
    if (!source.hasHeader)
        table.rows.erase(table.rows.begin());
    for (TableRow& row : table.rows) {
        while (!row.cells.empty() && row.cells.back().empty())
            row.cells.pop_back();
    }
    std::erase_if(table.rows, [](const TableRow& row) { return row.cells.empty(); });
    return table;
}

std::string formatLocation(std::string_view unit, std::size_t number, std::string_view word) {
    return word.empty() ? fmt::format("{} {}", unit, number) : fmt::format("{} {} ({})", unit, number, quote(word));
}

std::optional<std::size_t> findFirstNonFinite(std::span<const float> values) {
    // Only an exponent of all ones carries into the sign bit. Without an early exit, the loop is vectorised.
    std::uint32_t carries = 0;
    for (const float value : values)
        carries |= (std::bit_cast<std::uint32_t>(value) & 0x7f800000) + 0x00800000;
    if (carries >> 31 == 0)
        return std::nullopt;
    return std::ranges::find_if(values, [](float value) { return !std::isfinite(value); }) - values.begin();
}

std::string formatNonFiniteError(std::size_t column, float value) {
    return fmt::format("value {} is {}; every value must be finite", column + 1,
                       std::isnan(value) ? "nan" : "inf, or too large for 32 bits");
}

} // namespace sparselens
