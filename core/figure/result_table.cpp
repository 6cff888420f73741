#include "core/figure/result_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace sparselens {

std::string formatFixedPoint(double value, int decimals) {
    const std::string text = fmt::format("{:.{}f}", value, decimals);
    return text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos ? text.substr(1) : text;
}

void ResultTable::addColumn(Column column, const std::function<Cell(std::size_t row)>& getCell) {
    columns.push_back(std::move(column));
    for (std::size_t row = 0; row < rows.size(); ++row)
        rows[row].push_back(getCell(row));
}

std::string ResultTable::formatCellAt(std::size_t row, std::size_t column) const {
    if (const auto* text = std::get_if<std::string>(&rows[row][column]))
        return *text;
    const auto* score = std::get_if<Score>(&rows[row][column]);
    if (!score)
        return {};
    const int decimals = columns[column].decimals;
    if (!score->interval)
        return formatFixedPoint(score->value, decimals);
    return fmt::format("{} [{}, {}]", formatFixedPoint(score->value, decimals),
                       formatFixedPoint(score->interval->first, decimals),
                       formatFixedPoint(score->interval->second, decimals));
}

bool ResultTable::isBest(std::size_t row, std::size_t column) const {
    const auto* score = std::get_if<Score>(&rows[row][column]);
    if (!score || !columns[column].marksBest || rows.size() < 2)
        return false;
    const int decimals = columns[column].decimals;
    return std::ranges::none_of(rows, [&](const std::vector<Cell>& cells) {
        const auto* other = std::get_if<Score>(&cells[column]);
        return other && other->value > score->value &&
               formatFixedPoint(other->value, decimals) != formatFixedPoint(score->value, decimals);
    });
}

bool ResultTable::isNumeric(std::size_t column) const {
    return std::ranges::any_of(rows,
                               [column](const auto& cells) { return std::holds_alternative<Score>(cells[column]); });
}

} // namespace sparselens
