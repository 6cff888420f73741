#pragma once

#include "core/io/tables/roles.h"

namespace sparselens {

inline constexpr Role vectorRole{"vectors", "vector_column",
                                 "embedding|vector|emb|vec|embed feature|activation|representation|value"};

/// Columns whose headings are one prefix and a number, like emb_0, emb_1 and so on.
struct ColumnFamily {
    std::string prefix;
    std::vector<std::size_t> columns = {};
    bool isCounted = false; ///< Whether the numbers count up from 0 or 1.
};
std::vector<ColumnFamily> findColumnFamilies(TableColumns columns);

/// The columns that hold the vectors: one of lists, or several of numbers. `requested` is empty, or the prefix of a
/// family, or headings, numbers from 1 and ranges FIRST:LAST with commas between them. With `isTransposed`, headings
/// are labels and so say nothing about roles.
std::vector<std::size_t> assignValueColumns(RoleAssigner& roles, const std::string& file, const std::string& requested,
                                            bool isTransposed);

/// Whether the heading usually names a number about a row, and not a dimension.
bool isBookkeepingHeading(std::string_view heading);

} // namespace sparselens
