#pragma once

// Eigenproblems of symmetric matrices. Results do not depend on the number of threads.

#include "core/numeric/blas.h"

#include <functional>

namespace sparselens {

struct Eigensystem {
    std::vector<double> values; ///< Descending.
    DoubleMatrix vectors;       ///< One unit vector per row.
};

/// Of a positive semi-definite matrix, from its lower triangle.
Eigensystem computeLeadingEigensystem(DoubleMatrix matrix, std::size_t count, const TaskContext& task = {});

/// Writes a positive semi-definite matrix times `vector` to `out`.
using SymmetricOperator = std::function<void(std::span<const double> vector, std::span<double> out)>;

/// Whether `count` is so small a fraction of `size` that the Lanczos method is faster than a full reduction.
constexpr bool isLanczosFaster(std::size_t size, std::size_t count) {
    return 20 * (count + 12) <= size;
}

/// The Lanczos method, to a residual of 1e-10 times the largest eigenvalue. Repeated eigenvalues are all found.
Eigensystem computeLanczosEigensystem(const SymmetricOperator& multiply, std::size_t size, std::size_t count,
                                      const TaskContext& task = {});

} // namespace sparselens
