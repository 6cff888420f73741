#pragma once

#include "core/base/task_context.h"

namespace sparselens {

/// Searches for the lambda that gives a target sparsity. The fraction of non-zeros falls roughly as a power of lambda,
/// so the search is in log-log space.
class LambdaSearch {
public:
    /// `largestLambda` is the one at which all codes are zero.
    LambdaSearch(double sparsity, double largestLambda);

    [[nodiscard]] double getInitialLambda() const;
    /// A damped step, for use while the dictionary is still changing.
    [[nodiscard]] double steer(const TracePoint& point) const;

    /// Calls `measure` with successive lambdas, under a fixed dictionary, until the sparsity is near the target.
    /// Returns the last measurement.
    TracePoint converge(double lambda, const std::function<TracePoint(double)>& measure) const;

    /// The lambda to learn with next, if the dictionary learnt at `point` needs `settledLambda` for the sparsity.
    /// Learning amplifies the effect of a change in lambda, so taking the full step can oscillate indefinitely.
    double correct(const TracePoint& point, double settledLambda);

    /// The sparsity accuracy that a fit guarantees.
    static constexpr double accuracy = 0.002;

private:
    /// log(non-zeros / target non-zeros)
    [[nodiscard]] double computeExcess(const TracePoint& point) const;
    [[nodiscard]] double clampToRange(double lambda) const;

    double sparsity_;
    double largestLambda_;
    double lastLogCorrection_ = 0;
};

} // namespace sparselens
