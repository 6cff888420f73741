#pragma once

// The inner loop of greedy coding. Its arrays are rows of a PaddedMatrix, and are used up to the padded length.

#include <cstddef>

namespace sparselens::kernels {

/// The atoms from which a pursuit selects.
struct PoolArrays {
    float* correlations; ///< Of each atom with the residual.
    float* squares;      ///< The squared norm of each atom's component orthogonal to the selected atoms.
    const float* floors; ///< An atom whose entry in `squares` is not above this is linearly dependent on them.
    std::size_t length;
};

struct BestAtom {
    std::size_t index;
    float gain; ///< The decrease of the squared error. 0 if no atom has a positive correlation.
};

/// The first of the independent atoms with the largest correlation squared over `squares`.
BestAtom findBestAtom(const PoolArrays& pool);

/// Removes a unit vector from the residual and from the atoms. `products` has its dot product with each atom, and
/// `coordinate` that with the residual. With a `sign` of -1, restores the vector instead.
void deflatePool(const PoolArrays& pool, const float* products, float coordinate, float sign);

} // namespace sparselens::kernels
