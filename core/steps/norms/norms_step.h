#pragma once

#include "core/steps/common/norms_data.h"

namespace sparselens {

/// Arrays: those of readStoredNorms() and, for model m, those of readStoredPredictions().
extern const StepDescriptor normsKind;

struct PropertyPredictions;
PropertyPredictions readStoredPredictions(const Result& result, std::size_t model);

struct NormsScores {
    double f1 = 0;
    std::vector<double> topWeights; ///< The mean magnitude of the largest weights, by rank.
    std::map<std::string, double> f1ByClass = {};
};
SPARSELENS_JSON_FIELDS(NormsScores, f1, topWeights, f1ByClass)

struct NormsReport : CoveredNormsReport {
    std::vector<NormsScores> scores; ///< By model.
};
SPARSELENS_DERIVED_JSON_FIELDS(NormsReport, CoveredNormsReport, scores)

std::vector<ResultTable> makeNormsTables(const NormsReport& report);
Report makeNormsDetails(const Result& result);
/// For one property: its coefficients, and each model's weights and classification errors. Throws Error if no property
/// of that name was scored.
Report makePropertyReport(const Result& result, std::string_view name, const DimensionNamer& getName);

} // namespace sparselens
