#pragma once

#include "core/io/arrays/array_file.h"
#include "core/io/tables/table.h"

namespace sparselens {

/// Converts a matrix and its two lists of names to a wide table of norms, whose first column has the concepts.
/// `member` names the matrix, and may be empty if there is only one. The matrix may have the concepts in its rows or,
/// if the names of the lists say so, in its columns. Throws Error if a list is missing or ambiguous.
Table readNormsArrays(ArrayFile& file, const std::string& member, const TaskContext& task);

} // namespace sparselens
