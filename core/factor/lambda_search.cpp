#include "core/factor/lambda_search.h"

#include <algorithm>
#include <cmath>

namespace sparselens {

LambdaSearch::LambdaSearch(double sparsity, double largestLambda)
    : sparsity_(sparsity), largestLambda_(largestLambda) {}

double LambdaSearch::getInitialLambda() const {
    return 0.1 * largestLambda_;
}

double LambdaSearch::computeExcess(const TracePoint& point) const {
    return std::log(std::max(1 - point.sparsity, 1e-9) / (1 - sparsity_));
}

double LambdaSearch::clampToRange(double lambda) const {
    return std::clamp(lambda, 1e-4 * largestLambda_, 0.999 * largestLambda_);
}

double LambdaSearch::steer(const TracePoint& point) const {
    // Near the largest lambda, a small change zeroes many codes.
    const double damping = 0.6 * (1 - point.lambda / largestLambda_);
    return clampToRange(point.lambda * std::exp(damping * std::clamp(computeExcess(point), -1.0, 1.0)));
}

double LambdaSearch::correct(const TracePoint& point, double settledLambda) {
    const double logStep = std::log(settledLambda / point.lambda);
    double maxLogStep = std::min(std::abs(computeExcess(point)), 1.0);
    if (logStep * lastLogCorrection_ < 0)
        maxLogStep = std::min(maxLogStep, std::abs(lastLogCorrection_) / 2);
    lastLogCorrection_ = std::clamp(logStep, -maxLogStep, maxLogStep);
    return point.lambda * std::exp(lastLogCorrection_);
}

TracePoint LambdaSearch::converge(double lambda, const std::function<TracePoint(double)>& measure) const {
    constexpr int maxTrials = 30;
    const double closeEnough = std::min(accuracy / 2, 0.02 * (1 - sparsity_));
    std::optional<TracePoint> tooDense;
    std::optional<TracePoint> tooSparse;
    double stride = 1;
    for (int trial = 1;; ++trial) {
        const TracePoint point = measure(lambda);
        if (std::abs(point.sparsity - sparsity_) <= closeEnough || trial == maxTrials)
            return point;
        (point.sparsity < sparsity_ ? tooDense : tooSparse) = point;

        double next = 0;
        if (tooDense && tooSparse) {
            const double fraction = computeExcess(*tooDense) / (computeExcess(*tooDense) - computeExcess(*tooSparse));
            next = tooDense->lambda * std::pow(tooSparse->lambda / tooDense->lambda, std::clamp(fraction, 0.1, 0.9));
        } else {
            next = clampToRange(lambda * std::exp(std::clamp(stride * computeExcess(point), -1.0, 1.0)));
            stride *= 2;
        }
        if (next == lambda)
            return point;
        lambda = next;
    }
}

} // namespace sparselens
