#include "core/eval/property_prediction.h"

#include "core/base/index_lists.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/data/eigen.h"

#include <algorithm>
#include <cmath>

namespace sparselens {
namespace {

/// One property's concepts, as input to its classifiers.
struct Split {
    std::vector<char> isTrue;
    std::vector<std::uint8_t> foldIndices;

    Split(const PropertyNorms& norms, std::size_t property, std::uint64_t seed)
        : isTrue(norms.concepts.size()),
          foldIndices(assignStratifiedFolds(norms.incidence.getRow(property), isTrue.size(), seed, property)) {
        for (const std::uint32_t i : norms.incidence.getRow(property).columns)
            isTrue[i] = 1;
    }

    /// Each class gets half of the training examples' total weight.
    void writeSignedWeights(std::size_t fold, float* out) const {
        std::array<float, 2> sizes{};
        for (std::size_t i = 0; i < isTrue.size(); ++i)
            sizes[isTrue[i]] += foldIndices[i] != fold;
        const std::array<float, 2> weights{-(sizes[0] + sizes[1]) / (2 * sizes[0]),
                                           (sizes[0] + sizes[1]) / (2 * sizes[1])};
        for (std::size_t i = 0; i < isTrue.size(); ++i)
            out[i] = foldIndices[i] == fold ? 0 : weights[isTrue[i]];
    }

    /// `margins` has one row per fold. Returns the mean F1.
    double score(Strided<const float> margins, std::span<float> probabilities) const {
        std::array<double, predictionFolds> hits{};
        std::array<double, predictionFolds> errors{};
        for (std::size_t i = 0; i < isTrue.size(); ++i) {
            const float margin = margins[foldIndices[i]][i];
            if (margin > 0 || isTrue[i]) {
                ++(margin > 0 && isTrue[i] ? hits : errors)[foldIndices[i]];
                probabilities[i] = std::max(1 / (1 + std::exp(-margin)), 1e-30F);
            }
        }
        double sum = 0;
        for (std::size_t fold = 0; fold < predictionFolds; ++fold)
            sum += 2 * hits[fold] / (2 * hits[fold] + errors[fold]);
        return sum / predictionFolds;
    }
};

void keepLargestWeights(std::span<const float> all, std::span<float> weights, std::uint32_t* dimensions) {
    std::vector<std::uint32_t> order = makeIndexRange(all.size());
    const std::size_t count = std::min(keptWeights, all.size());
    std::ranges::partial_sort(order, order.begin() + std::ptrdiff_t(count), std::greater(),
                              [&](std::uint32_t j) { return std::abs(all[j]); });
    for (std::size_t k = 0; k < count; ++k) {
        weights[k] = all[order[k]];
        dimensions[k] = order[k];
    }
}

} // namespace

std::vector<std::uint8_t> assignStratifiedFolds(SparseRow incidence, std::size_t concepts, std::uint64_t seed,
                                                std::size_t property) {
    std::vector<std::uint32_t> order = Random(seed, property).drawPermutation(concepts);
    std::vector<char> isTrue(concepts);
    for (const std::uint32_t i : incidence.columns)
        isTrue[i] = 1;
    // Positive concepts are assigned to folds round-robin first; the negatives continue from the next fold.
    std::array<std::size_t, 2> assignedCounts{incidence.size(), 0};
    std::vector<std::uint8_t> foldIndices(concepts);
    for (const std::uint32_t i : order)
        foldIndices[i] = std::uint8_t(assignedCounts[isTrue[i]]++ % predictionFolds);
    return foldIndices;
}

SharedLogistic makeConceptLogistic(const Candidate& candidate, const PropertyNorms& covered,
                                   std::vector<Warning>& warnings, const TaskContext& task) {
    const SparseMatrix* codes = candidate.vectors->getSparse();
    if (codes && candidate.normalization == Normalization::None && covered.concepts.size() >= minManyExamples &&
        codes->computeSparsity() > 0.75)
        return SharedLogistic(selectConceptCodes(candidate, covered, warnings));
    return {selectConceptVectors(candidate, covered, warnings), task};
}

PropertyPredictions predictProperties(const SharedLogistic& logistic, const PropertyNorms& covered, std::uint64_t seed,
                                      const TaskContext& task) {
    const std::size_t properties = covered.properties.size();
    const std::size_t concepts = covered.concepts.size();
    PropertyPredictions result{std::vector<double>(properties),
                               Matrix(properties, keptWeights),
                               std::vector<std::uint32_t>(properties * keptWeights),
                               {}};
    Matrix probabilities(properties, concepts);
    std::vector<char> converged(properties, 1);

    // Problems in a batch all run as long as the slowest, and properties of similar size take similar times.
    std::vector<std::size_t> bySize = makeIndexRange<std::size_t>(properties);
    std::ranges::stable_sort(bySize, {},
                             [&](std::size_t property) { return covered.incidence.getRow(property).size(); });
    forEachBlockInParallel(properties, 6, [&](std::size_t begin, std::size_t end) {
        const std::span batch = std::span(bySize).subspan(begin, end - begin);
        std::vector<Split> splits;
        PaddedMatrix signedWeights(batch.size() * predictionFolds, concepts);
        for (std::size_t b = 0; b < batch.size(); ++b) {
            splits.emplace_back(covered, batch[b], seed);
            for (std::size_t fold = 0; fold < predictionFolds; ++fold)
                splits[b].writeSignedWeights(fold, signedWeights[b * predictionFolds + fold]);
        }
        const SharedLogistic::Fits fits = logistic.fit(signedWeights, task, predictionFolds);
        converged[begin] = char(fits.converged);

        PaddedMatrix averaged(batch.size(), fits.axisWeights.getColumnCount());
        for (std::size_t q = 0; q < signedWeights.getRowCount(); ++q)
            asEigen(averaged.getRow(q / predictionFolds)) +=
                asEigen(fits.axisWeights.getRow(q)) / float(predictionFolds);
        const PaddedMatrix weights = logistic.convertAxisWeights(averaged);
        for (std::size_t b = 0; b < batch.size(); ++b) {
            result.f1[batch[b]] =
                splits[b].score(fits.margins.getView(b * predictionFolds), probabilities.getRow(batch[b]));
            keepLargestWeights(weights.getRow(b), result.weights.getRow(batch[b]),
                               &result.dimensions[batch[b] * keptWeights]);
        }
    });
    result.probabilities = SparseMatrix::fromDense(probabilities);
    result.converged = std::ranges::count(converged, 0) == 0;
    return result;
}

std::vector<double> computeMeanWeightMagnitudes(const Matrix& weights, std::span<const std::size_t> properties) {
    std::vector<double> means(weights.getColumnCount());
    for (const std::size_t property : properties) {
        for (std::size_t k = 0; k < means.size(); ++k)
            means[k] += std::abs(weights(property, k)) / double(properties.size());
    }
    return means;
}

} // namespace sparselens
