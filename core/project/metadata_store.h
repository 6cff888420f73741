#pragma once

#include "core/data/row_info.h"
#include "core/project/array_store.h"

namespace sparselens {

/// Writes the rows' labels and metadata as arrays, and describes them in `layout`.
void writeStoredRows(ArrayStore& arrays, const RowInfo& rows, Json& layout);

RowInfo readStoredRows(ArrayStore& arrays, const Json& layout);

} // namespace sparselens
