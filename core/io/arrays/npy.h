#pragma once

#include "core/data/sparse_matrix.h"
#include "core/io/arrays/raw_array.h"
#include "core/io/bytes/output.h"

namespace sparselens {

inline constexpr std::string_view npySignature = "\x93NUMPY";

/// The header of an .npy file in C order. `type` is NumPy's, e.g. "<f4".
std::string formatNpyHeader(std::string_view type, const Shape& shape);

void writeNpy(OutputFile& file, const Matrix& matrix);
/// As scipy.sparse.save_npz does for a csr_matrix.
void writeSparseNpz(OutputFile& file, const SparseMatrix& matrix);

} // namespace sparselens
