#pragma once

#include "core/base/task_context.h"
#include "core/data/sparse_matrix.h"

namespace sparselens {

/// The solver works in float32, where squares of very small or large numbers underflow or overflow. So it solves an
/// equivalent problem whose values and view weights are near 1. Both factors are powers of two, and so are exact.
struct ProblemScale {
    double valueFactor = 1;
    double weightFactor = 1;

    /// The factor that brings numbers of this mean binary logarithm near 1. It is 1 for those that already are.
    static double chooseFactor(double meanLog2);

    [[nodiscard]] double toSolverLambda(double lambda) const { return lambda * valueFactor * weightFactor; }
    [[nodiscard]] double toUserLambda(double lambda) const { return lambda / (valueFactor * weightFactor); }
    [[nodiscard]] TracePoint toUserUnits(TracePoint point) const;
    [[nodiscard]] SparseMatrix toUserUnits(SparseMatrix codes) const;
};

} // namespace sparselens
