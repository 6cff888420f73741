#pragma once

#include "core/eval/covered_norms.h"
#include "core/eval/logistic.h"

namespace sparselens {

inline constexpr std::size_t predictionFolds = 5;
inline constexpr std::size_t keptWeights = 20;

/// How well one model predicts each property of some covered norms.
struct PropertyPredictions {
    std::vector<double> f1; ///< By property: the mean over the folds.
    /// Properties x keptWeights: the fold-averaged weights of largest magnitude, with their signs, in that order.
    /// A model with fewer dimensions has zeros after them.
    Matrix weights;
    std::vector<std::uint32_t> dimensions; ///< Of those weights, row by row.
    /// Properties x concepts: the held-out probability, where the property is true or was predicted to be.
    SparseMatrix probabilities;
    bool converged = true;
};

/// The 0-based fold in which each concept is held out, stratified by whether the concept has the property.
std::vector<std::uint8_t> assignStratifiedFolds(SparseRow incidence, std::size_t concepts, std::uint64_t seed,
                                                std::size_t property);

/// Regressions on a candidate's vectors of the covered concepts.
SharedLogistic makeConceptLogistic(const Candidate& candidate, const PropertyNorms& covered,
                                   std::vector<Warning>& warnings, const TaskContext& task);

/// One L2 logistic regression (C = 1, balanced classes) for each property and fold. The design has one row per concept.
/// The folds depend only on the norms and the seed, so all models get the same.
PropertyPredictions predictProperties(const SharedLogistic& logistic, const PropertyNorms& covered, std::uint64_t seed,
                                      const TaskContext& task = {});

/// The mean magnitude of the first, second and further weights, over the given properties.
std::vector<double> computeMeanWeightMagnitudes(const Matrix& weights, std::span<const std::size_t> properties);

} // namespace sparselens
