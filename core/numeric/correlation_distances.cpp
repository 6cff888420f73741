#include "core/numeric/correlation_distances.h"

#include "core/numeric/correlation.h"

#include <cmath>

namespace sparselens {

CorrelationDistances computeCorrelationDistances(DoubleMatrix rows, const TaskContext& task) {
    CorrelationDistances result;
    for (std::size_t i = 0; i < rows.rows; ++i) {
        if (!standardize(rows.getRow(i)))
            result.constantRows.push_back(i);
    }
    const DoubleMatrix correlations = computeRowProducts(rows, rows, task);
    result.distances.reserve(rows.rows * rows.rows / 2);
    for (std::size_t i = 0; i < rows.rows; ++i) {
        // Rounding lets equal correlations tie, whatever the order in which they were summed.
        for (const double r : correlations.getRow(i).subspan(i + 1))
            result.distances.push_back(std::round((1 - r) * 1e12) / 1e12);
    }
    return result;
}

} // namespace sparselens
