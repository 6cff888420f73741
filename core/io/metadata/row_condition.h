#pragma once

#include "core/data/row_info.h"

namespace sparselens {

/// A test of one column, written like "category=animal" or "year>=2000". The operators are =, !=, <, <=, > and >=.
/// Numbers are compared as numbers, and other cells as text. A missing cell equals only an empty value.
class RowCondition {
public:
    /// Throws ParameterError.
    explicit RowCondition(std::string_view text);

    [[nodiscard]] const std::string& getColumn() const { return column_; }
    [[nodiscard]] bool matchesCell(std::string_view cell, bool isNumber, char decimalMark = '.') const;

    /// Those of `candidates` that pass. Throws Error about `source`, with examples of the column's values, if none
    /// does.
    [[nodiscard]] std::vector<std::size_t> filterRows(const RowInfo& rows, std::vector<std::size_t> candidates,
                                                      const std::string& source) const;

private:
    std::string column_;
    std::string operator_;
    std::string value_;
    std::optional<double> number_;
};

} // namespace sparselens
