#pragma once

// Kernels of the decompositions, compiled for several instruction sets and chosen at run time. No array needs alignment
// or padding, except a panel.

#include "core/numeric/products.h"

namespace sparselens::kernels {

/// The size of one column of a panel, which is a column-major block of a matrix.
std::size_t getPanelColumnBytes();

/// out += factor * left right^T, for panels of `shape.inner` columns. `shape.rows` and `shape.columns` are the numbers
/// of their rows in use. Partial sums of up to 160 terms have the precision of the panels.
void addPanelProduct(ProductShape shape, const float* left, const float* right, double factor, Strided<double> out);
void addPanelProduct(ProductShape shape, const double* left, const double* right, double factor, Strided<double> out);

/// out[i] = the dot product of rows[i] with `vector`
void multiplyByVector(Strided<const double> rows, std::span<const double> vector, std::span<double> out);

/// out += factor * sum over i of weights[i] * rows[i]
void addCombination(double factor, std::span<const double> weights, Strided<const double> rows, std::span<double> out);

/// Adds to `out` the terms of M `vector` that come from rows [begin, end) of the lower triangle of a symmetric M.
void addSymmetricProduct(Strided<const double> lower, std::size_t begin, std::size_t end, const double* vector,
                         double* out);

} // namespace sparselens::kernels
