#include "core/eval/two_vs_two.h"

#include "core/numeric/correlation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sparselens {
namespace {

DoubleMatrix extractSquare(std::span<const std::uint32_t> cells, std::span<const double> values, std::size_t items) {
    std::vector<double> all(countItemPairs(items));
    for (std::size_t k = 0; k < cells.size(); ++k)
        all[cells[k]] = values[k];
    return getSquare(all, items);
}

DoubleMatrix computeCellwiseProduct(DoubleMatrix left, const DoubleMatrix& right) {
    std::ranges::transform(left.values, right.values, left.values.begin(), std::multiplies());
    return left;
}

} // namespace

TwoVsTwo::TwoVsTwo(std::size_t items, std::span<const std::uint32_t> cells, const TaskContext& task)
    : task_(task), cells_(cells.begin(), cells.end()), isComplete_(cells.size() == countItemPairs(items)),
      mask_(extractSquare(cells, std::vector<double>(cells.size(), 1), items)), counts_(computeMaskedSums(mask_)) {}

DoubleMatrix TwoVsTwo::computeMaskedSums(const DoubleMatrix& values) const {
    if (!isComplete_)
        return computeRowProducts(values, mask_, task_);
    DoubleMatrix sums = values;
    for (std::size_t i = 0; i < sums.rows; ++i) {
        const double total = std::reduce(values.getRow(i).begin(), values.getRow(i).end());
        for (double& sum : sums.getRow(i))
            sum = total - sum;
    }
    return sums;
}

TwoVsTwo::Rows TwoVsTwo::getRows(const Rdm& rdm) const {
    // Correlations are unchanged, and the differences of sums below avoid cancellation.
    std::vector<double> values = gatherValues(rdm, cells_);
    standardize(values);
    Rows rows{extractSquare(cells_, values, mask_.rows), {}, {}};
    rows.sums = computeMaskedSums(rows.values);
    rows.inverseSpreads = computeMaskedSums(computeCellwiseProduct(rows.values, rows.values));
    for (std::size_t k = 0; k < counts_.values.size(); ++k) {
        double& entry = rows.inverseSpreads.values[k];
        const double spread = entry - rows.sums.values[k] * rows.sums.values[k] / counts_.values[k];
        entry = spread > 1e-10 * entry && spread > 1e-20 ? 1 / std::sqrt(spread) : 0;
    }
    return rows;
}

std::vector<float> TwoVsTwo::computePassRates(const Rows& model, const Rows& participant) const {
    const DoubleMatrix matched = computeMaskedSums(computeCellwiseProduct(model.values, participant.values));
    const DoubleMatrix crossed = computeRowProducts(model.values, participant.values, task_);
    // How much better the model's row i correlates with the participant's row i than with their row j.
    const auto advantage = [&](std::size_t i, std::size_t j) {
        const double mean = model.sums(i, j) / counts_(i, j);
        return model.inverseSpreads(i, j) *
               ((matched(i, j) - mean * participant.sums(i, j)) * participant.inverseSpreads(i, j) -
                (crossed(i, j) - mean * participant.sums(j, i)) * participant.inverseSpreads(j, i));
    };
    constexpr double rounding = 1e-10;
    std::vector<float> passed;
    passed.reserve(countItemPairs(mask_.rows));
    for (std::size_t i = 0; i < mask_.rows; ++i) {
        for (std::size_t j = i + 1; j < mask_.rows; ++j)
            passed.push_back(advantage(i, j) + advantage(j, i) > rounding ? 1 : 0);
    }
    return passed;
}

} // namespace sparselens
