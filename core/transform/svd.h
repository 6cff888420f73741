#pragma once

#include "core/base/task_context.h"
#include "core/data/normalization.h"

namespace sparselens {

/// The maximum of min(rows, columns), except for a few dimensions of sparse vectors.
inline constexpr std::size_t maxSvdSide = 16384;

struct ReducedSpace {
    Embedding vectors;                  ///< U_k S_k. The largest value of each column, by magnitude, is positive.
    std::vector<double> singularValues; ///< Descending.
    double keptVariance = 0;            ///< The fraction of the sum of squares.
};

/// The leading `dimensions` of X = U S V^T, where X is the normalised vectors. It is exact, not randomised: it solves
/// the eigenproblem of the smaller of X^T X and X X^T.
ReducedSpace reduceBySvd(const Embedding& vectors, std::size_t dimensions, Normalization normalization,
                         const TaskContext& task = {});

/// The same where X is the vectors less their mean.
ReducedSpace reduceByPca(const Embedding& vectors, std::size_t dimensions, const TaskContext& task = {});

} // namespace sparselens
