#pragma once

#include "core/numeric/eigensystem.h"

namespace sparselens {

/// A symmetric tridiagonal matrix.
struct Tridiagonal {
    std::vector<double> diagonal;
    std::vector<double> subdiagonal; ///< Entry i is in row i and column i - 1. Entry 0 is zero.
};

/// By bisection and inverse iteration.
Eigensystem computeLeadingEigensystem(Tridiagonal matrix, std::size_t count, const TaskContext& task);

/// Removes from `vector` its components along `count` orthonormal rows of `basis`, and scales it to length 1 unless
/// nothing remains. Returns its length before the scaling.
double orthonormalize(std::span<double> vector, const double* basis, std::size_t count);

} // namespace sparselens
