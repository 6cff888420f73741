#pragma once

#include "core/eval/diagnostics/duplicates.h"
#include "core/steps/common/dimension_reports.h"

namespace sparselens {

/// The inputs are a model and, for the words that it fits worst, the vectors that it was fitted to.
/// Arrays: "active" by dimension, "worst_words", "worst_shares" and "empty_words".
Step makeHealthStep();

extern const StepDescriptor healthKind;

SPARSELENS_JSON_FIELDS(DuplicateDimensions, first, second, correlation, cosine)

struct HealthReport : ModelsReport {
    std::size_t words = 0;
    std::size_t dimensions = 0;
    bool converged = false;
    double nonzerosPerWord = 0;
    std::size_t unusedDimensions = 0;
    std::size_t rareDimensions = 0;
    std::size_t emptyWords = 0;
    std::size_t nearDuplicates = 0;
    std::vector<DuplicateDimensions> duplicates; ///< The most similar of them.
    std::optional<double> meanAtomCosine;        ///< Release 0.1.0 did not store it.
    std::optional<double> unexplained;           ///< Unset without the fitted vectors.
};
SPARSELENS_DERIVED_JSON_FIELDS(HealthReport, ModelsReport, words, dimensions, converged, nonzerosPerWord,
                               unusedDimensions, rareDimensions, emptyWords, nearDuplicates, duplicates, meanAtomCosine,
                               unexplained)

std::vector<ResultTable> makeHealthTables(const HealthReport& report);
Report makeHealthDetails(const Result& result);
/// Adds `advice` by check, and `worst_words`.
void addHealthLists(Json& json, const Report& report);

} // namespace sparselens
