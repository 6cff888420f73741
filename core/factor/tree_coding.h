#pragma once

// Tree-structured codes obey  a_parent >= the sum of its children's a,  so a child is active only where its parent is.
// Those are exactly the sums of paths from a root, each with a weight b >= 0. A path's atom is the sum of its nodes'
// atoms, and it costs lambda for each node. So b is an ordinary non-negative code, which the standard descent finds.

#include "core/data/forest.h"
#include "core/factor/row_source.h"
#include "core/numeric/padded.h"

namespace sparselens {

/// Row j is the atom of the path that ends in dimension j.
PaddedMatrix computePathAtoms(const PaddedMatrix& dictionary, const Forest& forest);

/// Subtracts from each correlation the penalty of the node's ancestors.
void subtractAncestorPenalties(std::span<float> correlations, float lambda, const Forest& forest);

/// The weights b of the paths that make the codes a, and back.
SparseMatrix computeCodePaths(const SparseMatrix& codes, const Forest& forest);
SparseMatrix computePathCodes(const SparseMatrix& paths, const Forest& forest);

/// Moves a newly seeded atom toward its parent's: otherwise the child's gain would never offset its path's penalty.
void blendWithParentAtom(PaddedMatrix& dictionary, std::size_t atom, const Forest& forest, const RowSource& source);

} // namespace sparselens
