#pragma once

#include "core/data/sparse_matrix.h"
#include "core/numeric/padded.h"

namespace sparselens::kernels {

/// The number of columns in a slice. The residuals of a batch in so few columns fit the L2 cache.
inline constexpr std::size_t sliceWidth = 2 * floatsPerCacheLine;

/// The terms of the update  atom += step * (gradient - multiplier * atom).
struct AtomStep {
    float step;
    float multiplier;
};

/// Updates each atom in turn on up to sliceWidth columns, and keeps the residuals current. Row j of `rowsByAtom` has
/// the codes that use atom j. `residuals` has sliceWidth values for each row.
void sweepSlice(const SparseMatrix& rowsByAtom, const AtomStep* steps, Strided<float> atoms, std::size_t width,
                float* residuals);

} // namespace sparselens::kernels
