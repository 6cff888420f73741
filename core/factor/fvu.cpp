#include "core/factor/fvu.h"

#include <numeric>

namespace sparselens {

std::optional<double> computeFvu(const TracePoint& exact, const SparseMatrix& codes, const RowSource& source) {
    const double variance = source.getScale().toUserUnits(TracePoint{.objective = source.getVariance()}).objective;
    if (!(variance > 0))
        return std::nullopt;
    const double penalty = exact.lambda *
                           std::reduce(codes.values.begin(), codes.values.end(), 0.0,
                                       [](double left, double right) { return left + right; }) /
                           double(source.getRowCount());
    return std::max(2 * (exact.objective - penalty) / variance, 0.0);
}

} // namespace sparselens
