#pragma once

#include "core/data/row_info.h"
#include "core/io/tables/table_source.h"

#include <map>

namespace sparselens {

/// Collects the text of a table's metadata columns row by row, and types each column by all its cells.
class MetadataBuilder {
public:
    /// `columns` are indices into the table's. Relative paths of pictures start at `directory`.
    MetadataBuilder(const TableSource& table, const std::vector<std::size_t>& columns, std::filesystem::path directory);

    /// Appends a row of `block`, whose metadata cells start at index `firstCell`. Rows are appended in ascending order.
    void appendRow(const RowBlock& block, std::size_t row, std::size_t firstCell);
    /// Fixes the type of a column, by its index in the constructor's list.
    void setType(std::size_t column, ColumnType type) { columns_[column].type = type; }

    /// Adds the columns to `rows`. An unnamed column that only counts the rows is omitted. `sourceRows` has the index
    /// of each appended row in the table, or is empty if all were appended.
    void finish(RowInfo& rows, std::span<const std::size_t> sourceRows = {});

private:
    struct Column {
        TableColumn profile;
        std::optional<ColumnType> type = {};
        StringList cells = {};
        std::optional<BlobList> pictures = {};
    };

    [[nodiscard]] MetadataColumn makeColumn(Column& column) const;

    std::vector<Column> columns_;
    std::size_t tableColumnCount_; ///< Those after it came from RowBlock::extraCells.
    std::map<std::string, std::size_t> extraColumns_;
    std::filesystem::path directory_;
    char decimalMark_;
    std::size_t rowCount_ = 0;
};

/// A cell as text that MetadataBuilder reads back. The bytes of a picture become a data URI.
std::string serializeCell(const MetadataColumn& column, std::size_t row);

} // namespace sparselens
