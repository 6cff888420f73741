#pragma once

#include "core/io/arrays/raw_array.h"
#include "core/io/vectors/read_job.h"

namespace sparselens {

// The rows that a job keeps of a matrix. Rows without labels are numbered.

/// Reads only the selected rows. The array must be 2-D.
LabelledRows readDenseRows(RawArray array, std::optional<RowTable> labels, ReadJob& job);
LabelledRows readSparseRows(SparseMatrix matrix, std::optional<RowTable> labels, ReadJob& job);
/// For values that are in memory and have been checked.
LabelledRows filterMatrixRows(RowInfo rows, Embedding::Values values, ReadJob& job);

} // namespace sparselens
