#include "core/factor/problem_scale.h"

#include <cmath>

namespace sparselens {

double ProblemScale::chooseFactor(double meanLog2) {
    constexpr double maxUnscaledLog2 = 8;
    return std::abs(meanLog2) <= maxUnscaledLog2 ? 1 : std::exp2(-std::round(meanLog2));
}

TracePoint ProblemScale::toUserUnits(TracePoint point) const {
    point.objective /= valueFactor * valueFactor * weightFactor;
    point.lambda = toUserLambda(point.lambda);
    return point;
}

SparseMatrix ProblemScale::toUserUnits(SparseMatrix codes) const {
    if (valueFactor == 1)
        return codes;
    // In place, dropping the values that underflow to zero.
    std::size_t keptCount = 0;
    for (std::size_t row = 0, entry = 0; row < codes.getRowCount(); codes.offsets[++row] = keptCount) {
        for (; entry < codes.offsets[row + 1]; ++entry) {
            codes.columns[keptCount] = codes.columns[entry];
            codes.values[keptCount] = float(codes.values[entry] / valueFactor);
            keptCount += codes.values[keptCount] > 0 ? 1 : 0;
        }
    }
    codes.columns.resize(keptCount);
    codes.values.resize(keptCount);
    return codes;
}

} // namespace sparselens
