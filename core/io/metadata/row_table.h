#pragma once

#include "core/data/row_info.h"
#include "core/io/tables/table_source.h"

namespace sparselens {

/// A table with a row for each vector, but no vectors.
struct RowTable {
    std::string name; ///< The file, for messages.
    RowInfo rows;     ///< Every label is empty unless `hasLabels`.
    bool hasLabels = true;
    std::vector<std::string> choices = {}; ///< The roles that were assigned, if it has several columns.
};

struct RowTableOptions {
    std::string labelColumn = {};
    std::string pictureColumn = {};
    bool requiresLabels = true;           ///< Otherwise it has none if their column is ambiguous.
    std::filesystem::path directory = {}; ///< At which relative paths of pictures start.
    std::vector<ColumnType> types = {};   ///< Of the columns other than the labels. Empty: they are inferred.
};

RowTable readRowTable(TableSource& table, const RowTableOptions& options);

/// A table in memory as a source.
std::unique_ptr<TableSource> makeTableSource(Table table, bool hasHeader);

} // namespace sparselens
