#pragma once

#include "core/numeric/blas.h"

namespace sparselens {

/// X ~ scores axes, with r at most the rank of X.
struct Svd {
    DoubleMatrix scores;                ///< U S: rows x r.
    DoubleMatrix axes;                  ///< V^T: r x columns. The largest entry of each is positive.
    std::vector<double> singularValues; ///< Descending.
};

/// The square roots of a Gram matrix's descending `eigenvalues`. Those below the precision of float32 data become 0.
std::vector<double> computeSingularValues(std::span<const double> eigenvalues);

/// The singular vectors up to the rank, from the Gram matrix of the smaller dimension. Does not centre.
Svd computeTruncatedSvd(const DoubleMatrix& matrix, const TaskContext& task = {});

/// Subtracts from each column its mean.
void centreColumns(DoubleMatrix& matrix);

} // namespace sparselens
