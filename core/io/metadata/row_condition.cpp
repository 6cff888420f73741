#include "core/io/metadata/row_condition.h"

#include "core/base/parameter_error.h"
#include "core/io/members.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/number.h"

#include <algorithm>
#include <fmt/format.h>

namespace sparselens {

RowCondition::RowCondition(std::string_view text) {
    const std::size_t start = std::min(text.find_first_of("=<>"), text.find("!="));
    if (start == text.npos || start == 0)
        throw ParameterError("`where` must be like COLUMN=VALUE, not ", quote(text));
    column_ = trimSpaces(text.substr(0, start));
    operator_ = text.substr(start, text.substr(start + 1).starts_with('=') ? 2 : 1);
    value_ = trimSpaces(text.substr(start + operator_.size()));
    number_ = parseNumber(value_);
}

bool RowCondition::matchesCell(std::string_view cell, bool isNumber, char decimalMark) const {
    std::partial_ordering order = cell <=> value_;
    if (const auto number = isNumber && number_ ? parseNumber(cell, decimalMark) : std::nullopt)
        order = *number <=> *number_;
    else if (cell.empty() != value_.empty() || (isNumber && !value_.empty()))
        order = std::partial_ordering::unordered;
    if (operator_ == "!=")
        return std::is_neq(order);
    return (std::is_eq(order) && operator_.ends_with('=')) || (std::is_lt(order) && operator_[0] == '<') ||
           (std::is_gt(order) && operator_[0] == '>');
}

std::vector<std::size_t> RowCondition::filterRows(const RowInfo& rows, std::vector<std::size_t> candidates,
                                                  const std::string& source) const {
    const MetadataColumn column = rows.getColumn(column_, source);
    std::erase_if(candidates, [&](std::size_t row) {
        return !matchesCell(column.formatCell(row), column.getType() == ColumnType::Number);
    });
    if (!candidates.empty())
        return candidates;
    Lexicon examples;
    for (std::size_t row = 0; row < column.getRowCount() && examples.size() < 4; ++row) {
        if (!column.isMissing(row))
            examples.findOrAppend(column.formatCell(row));
    }
    throw Error(source, fmt::format("no row has {} {} {}; the column has values like {}", quote(column.getName()),
                                    operator_, quote(value_), examples.formatSample()));
}

} // namespace sparselens
