#include "core/eval/bootstrap.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/data/matrix.h"
#include "core/numeric/products.h"

#include <algorithm>
#include <cmath>

namespace sparselens {

Estimate Resampled::getEstimate() const {
    if (draws.empty())
        return {value, value, value};
    std::vector<double> sorted = draws;
    std::ranges::sort(sorted);
    const auto tail = std::size_t(0.025 * double(sorted.size()));
    return {value, sorted[tail], sorted[sorted.size() - 1 - tail]};
}

Difference computeDifference(const Resampled& left, const Resampled& right) {
    Resampled difference{left.value - right.value, left.draws};
    std::ranges::transform(left.draws, right.draws, difference.draws.begin(), std::minus());
    const auto notAbove = std::ranges::count_if(difference.draws, [](double d) { return d <= 0; });
    const auto notBelow = std::ranges::count_if(difference.draws, [](double d) { return d >= 0; });
    const double p = 2 * double(std::min(notAbove, notBelow) + 1) / double(left.draws.size() + 1);
    return {difference.getEstimate(), std::min(p, 1.0)};
}

std::vector<float> drawResampleCounts(std::size_t size, std::uint64_t seed, std::size_t draw) {
    Random random(seed, draw);
    std::vector<float> counts(size);
    for (std::size_t k = 0; k < size; ++k)
        ++counts[random.drawBelow(size)];
    return counts;
}

std::vector<std::vector<Resampled>> bootstrapSpearman(std::span<const SortedValues> left,
                                                      std::span<const SortedValues> right, std::size_t draws,
                                                      const std::function<std::vector<float>(std::size_t)>& getCounts,
                                                      const TaskContext& task) {
    std::vector<std::vector<Resampled>> scores(left.size());
    for (std::size_t l = 0; l < left.size(); ++l) {
        for (const SortedValues& other : right)
            scores[l].push_back({computeSpearman(left[l], other), std::vector<double>(draws)});
    }
    forEachBlockInParallel(draws, 1, [&](std::size_t draw, std::size_t) {
        task.throwIfCancelled();
        const std::vector<float> counts = getCounts(draw);
        const double total = std::reduce(counts.begin(), counts.end(), 0.0);
        Matrix weighted(left.size(), counts.size());
        std::vector<double> lengths;
        for (std::size_t l = 0; l < left.size(); ++l) {
            lengths.push_back(left[l].computeResampledRanks(counts, total, weighted.getRow(l)));
            std::ranges::transform(weighted.getRow(l), counts, weighted.getRow(l).begin(), std::multiplies());
        }
        std::vector<float> ranks(counts.size());
        for (std::size_t r = 0; r < right.size(); ++r) {
            const double length = right[r].computeResampledRanks(counts, total, ranks);
            for (std::size_t l = 0; l < left.size(); ++l) {
                const double product = kernels::dot(weighted.getRow(l).data(), ranks.data(), ranks.size());
                scores[l][r].draws[draw] = length * lengths[l] > 0 ? product / (length * lengths[l]) : 0;
            }
        }
    });
    return scores;
}

} // namespace sparselens
