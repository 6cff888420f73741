#include "core/eval/diagnostics/matching.h"

#include "core/data/eigen.h"
#include "core/eval/diagnostics/assignment.h"
#include "core/inspect/ranking.h"

#include <cmath>

namespace sparselens {
namespace {

/// SPoSE's non-negative embeddings dip slightly below zero.
bool hasSignedValues(const Embedding& vectors) {
    std::vector<float> buffer;
    const std::size_t rowCount = std::min(vectors.getRowCount(), vectors.getDiskRows() ? 1000 : SIZE_MAX);
    const std::span<const float> values =
        vectors.getSparse() ? vectors.getSparse()->values : vectors.getDenseRows(0, rowCount, buffer);
    return !values.empty() && asEigen(values).minCoeff() < -0.01 * asEigen(values).maxCoeff();
}

using Partners = std::vector<std::optional<Partner>>;

Partners matchOptimally(const DoubleMatrix& correlations, bool ignoresSigns, const TaskContext& task) {
    DoubleMatrix magnitudes = ignoresSigns ? correlations : DoubleMatrix();
    for (double& gain : magnitudes.values)
        gain = std::abs(gain);
    Partners partners;
    for (const std::optional<std::size_t> column : solveAssignment(ignoresSigns ? magnitudes : correlations, task)) {
        const double correlation = column ? correlations(partners.size(), *column) : 0;
        partners.push_back(correlation != 0 ? std::optional(Partner{*column, correlation}) : std::nullopt);
    }
    return partners;
}

Partners matchGreedily(const ColumnCorrelator& correlator, std::size_t leftCount, std::size_t rightCount,
                       bool ignoresSigns, const TaskContext& task) {
    constexpr std::size_t candidateCount = 32;
    struct Pair {
        float strength = 0;
        std::size_t left = 0;
        Partner right{};
    };
    std::vector<Pair> pairs(leftCount * candidateCount);
    const auto collectCandidates = [&](std::size_t left, std::span<const double> correlations) {
        Best best(candidateCount);
        for (std::size_t right = 0; right < rightCount; ++right) {
            if (const double strength = ignoresSigns ? std::abs(correlations[right]) : correlations[right];
                strength > 0)
                best.insert({right, float(strength)});
        }
        for (std::size_t k = left * candidateCount; const auto [right, strength] : best.take())
            pairs[k++] = {strength, left, {right, correlations[right]}};
    };
    correlator.forEachRow(collectCandidates, task);
    std::ranges::stable_sort(pairs, std::greater(), &Pair::strength);
    Partners partners(leftCount);
    std::vector<bool> isMatched(rightCount);
    for (const auto& [strength, left, right] : pairs) {
        if (strength > 0 && !partners[left] && !isMatched[right.dimension]) {
            partners[left] = right;
            isMatched[right.dimension] = true;
        }
    }
    return partners;
}

} // namespace

double Matching::computeStrength(std::size_t dimension) const {
    const double correlation = partners[dimension] ? partners[dimension]->correlation : 0;
    return ignoresSigns ? std::abs(correlation) : correlation;
}

Matching matchColumns(const Embedding& left, const Embedding& right, const TaskContext& task) {
    constexpr std::size_t maxOptimalPairCount = 25'000'000;
    const ColumnCorrelator correlator(left, right);
    const bool ignoresSigns = hasSignedValues(left) || hasSignedValues(right);
    const std::size_t leftCount = left.getDimensionCount();
    const std::size_t rightCount = right.getDimensionCount();
    return {correlator.getWordCount(), ignoresSigns,
            leftCount * rightCount <= maxOptimalPairCount
                ? matchOptimally(correlator.correlate(makeIndexRange(leftCount), task), ignoresSigns, task)
                : matchGreedily(correlator, leftCount, rightCount, ignoresSigns, task)};
}

} // namespace sparselens
