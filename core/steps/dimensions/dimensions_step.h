#pragma once

#include "core/steps/common/norms_data.h"

namespace sparselens {

/// Arrays: those of readStoredNorms() and, for compared model m, "m/correlations" (properties x dimensions), "m/chance"
/// (by property) and "m/labels" (each dimension's top concepts).
extern const StepDescriptor dimensionsKind;

struct BestDimensionScores {
    std::size_t dimensions = 0;
    double bestRho = 0;
    double bestRhoShuffled = 0;
    double aboveChance = 0;
    double significant = 0;
};
SPARSELENS_JSON_FIELDS(BestDimensionScores, dimensions, bestRho, bestRhoShuffled, aboveChance, significant)

/// The WinRates of the first model over model `against`.
struct WinRateComparison {
    std::size_t against = 0;
    double winRateCalibrated = 0;
    double winRateCalibratedShuffled = 0;
    double winRate = 0;
    double winRateShuffled = 0;
};
SPARSELENS_JSON_FIELDS(WinRateComparison, against, winRateCalibrated, winRateCalibratedShuffled, winRate,
                       winRateShuffled)

struct RefitSummary {
    std::vector<std::string> views;
    std::optional<std::vector<std::string>> normalize;
    std::size_t dimensions = 0;
    double lambda = 0;
    double sparsity = 0;
};
SPARSELENS_JSON_FIELDS(RefitSummary, views, normalize, dimensions, lambda, sparsity)

struct DimensionsReport : CoveredNormsReport {
    std::size_t shuffles = 0;
    std::vector<BestDimensionScores> scores; ///< By model.
    std::vector<WinRateComparison> comparisons;
    std::optional<RefitSummary> refit; ///< If set, `models` are the refit and its controls, not the inputs.
};
SPARSELENS_DERIVED_JSON_FIELDS(DimensionsReport, CoveredNormsReport, shuffles, scores, comparisons, refit)

std::vector<ResultTable> makeDimensionsTables(const DimensionsReport& report);
Report makeDimensionsDetails(const Result& result);

} // namespace sparselens
