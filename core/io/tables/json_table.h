#pragma once

#include "core/io/tables/table_source.h"

namespace sparselens {

/// Whether the input is JSON or JSON Lines, by its first bytes or its extension. It is not consumed.
bool isJson(OpenedInput& input);

/// Null unless isJson().
std::unique_ptr<TableSource> openJsonTable(OpenedInput& input, const TaskContext& task);

} // namespace sparselens
