#pragma once

#include "core/io/tables/table_source.h"

namespace sparselens {

/// The .parquet, .arrow and .feather files in and below a directory, with numbers in their names in numeric order.
/// Empty if `path` is no directory.
std::vector<std::filesystem::path> listShardFiles(const std::filesystem::path& path);

/// Null unless the input is Parquet, Arrow IPC or a directory of either.
std::unique_ptr<TableSource> openArrowTable(OpenedInput& input, const TaskContext& task);

} // namespace sparselens
