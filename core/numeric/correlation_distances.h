#pragma once

#include "core/numeric/blas.h"

namespace sparselens {

struct CorrelationDistances {
    std::vector<double> distances;         ///< The upper triangle, row by row.
    std::vector<std::size_t> constantRows; ///< Their correlations count as 0.
};

/// 1 - Pearson's r for each pair of rows.
CorrelationDistances computeCorrelationDistances(DoubleMatrix rows, const TaskContext& task = {});

} // namespace sparselens
