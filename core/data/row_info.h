#pragma once

#include "core/data/lexicon.h"
#include "core/data/metadata_column.h"

namespace sparselens {

/// All that is known about the rows of an embedding besides their vectors. A row's identity is its index.
struct RowInfo {
    Lexicon labels;
    std::vector<MetadataColumn> columns = {}; ///< Their names are distinct.
    std::string labelHeading = {};            ///< Of the table column that the labels came from, if any.

    [[nodiscard]] RowInfo selectRows(std::span<const std::size_t> rows) const;

    /// By exact name, then ignoring case. Null if there is none.
    [[nodiscard]] const MetadataColumn* findColumn(std::string_view name) const;
    /// The first column of that type, or null.
    [[nodiscard]] const MetadataColumn* findColumn(ColumnType type) const;
    /// As findColumn(), but labelHeading gives the labels as a column. Throws Error about `source`, listing the
    /// columns, if there is none.
    [[nodiscard]] MetadataColumn getColumn(std::string_view name, const std::string& source) const;

    /// Appends a number to the column's name if the name is taken.
    void addColumn(MetadataColumn column);
    /// Adds the columns of `other`, whose row `otherRows[i]` describes row i. A column with the name and the cells of
    /// an existing one is skipped.
    void addColumns(const RowInfo& other, std::span<const std::size_t> otherRows);
};

using RowInfoPtr = std::shared_ptr<const RowInfo>;

} // namespace sparselens
