#pragma once

#include "core/eval/covered_norms.h"

namespace sparselens {

struct BestDimensionOptions {
    std::size_t shuffles = 100;
    std::uint64_t seed = 0;
};

/// How well a model's best single dimension matches each property, by Spearman's rho over the concepts. Column 0 of
/// `best` and `bestSigned` is for the unshuffled norms, the others for shuffles of their concepts.
struct DimensionMatches {
    Matrix correlations; ///< Properties x dimensions.
    Matrix best; ///< Properties x (1 + shuffles): the largest magnitude, as a dense dimension's sign is arbitrary.
    Matrix bestSigned; ///< The largest value, which is what Derby et al. take.

    /// The mean of `best` over the shuffles: the chance level for this model and property.
    [[nodiscard]] double computeChance(std::size_t property) const;
};

/// `vectors` has one row per concept. The shuffles depend only on the seed, so all models get the same.
DimensionMatches matchDimensions(const DoubleMatrix& vectors, const PropertyNorms& covered,
                                 const BestDimensionOptions& options, const TaskContext& task = {});

struct MatchSummary {
    double best = 0;        ///< The mean over the properties.
    double chance = 0;      ///< Likewise.
    double significant = 0; ///< The fraction of properties that beat 95% of their shuffles.
};

MatchSummary makeSummary(const DimensionMatches& matches);

/// The fractions of properties for which one model's best dimension beats another's. A tie is no win.
struct WinRates {
    double calibrated = 0;         ///< Compares the margins above each model's own chance level.
    double calibratedShuffled = 0; ///< About 0.5 if the calibration is unbiased.
    double raw = 0;                ///< The statistic of Derby et al.
    double rawShuffled = 0;        ///< That statistic under shuffled norms.
};

WinRates computeWinRates(const DimensionMatches& model, const DimensionMatches& baselineModel);

} // namespace sparselens
