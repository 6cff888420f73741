#pragma once

#include "core/steps/common/evaluation_step.h"

namespace sparselens {

/// Arrays, for data set d and model m: "d/first", "d/second", "d/ratings" and "d/cosines/m", over the pairs used.
extern const StepDescriptor similarityKind;

struct PairSetScores {
    std::string name;
    std::vector<std::string> detected;
    std::size_t pairsUsed = 0; ///< Those that every model covers.
    std::size_t pairsTotal = 0;
    std::vector<std::size_t> pairsCovered; ///< By model.
    std::vector<ModelDifference> differences;
    std::vector<Estimate> spearman = {}; ///< By model.
};
SPARSELENS_JSON_FIELDS(PairSetScores, name, detected, pairsUsed, pairsTotal, pairsCovered, differences, spearman)

struct SimilarityReport : EvaluationReport {
    std::size_t resamples = 0;
    std::vector<PairSetScores> datasets;
};
SPARSELENS_DERIVED_JSON_FIELDS(SimilarityReport, EvaluationReport, resamples, datasets)

std::vector<ResultTable> makeSimilarityTables(const SimilarityReport& report);
Report makeSimilarityDetails(const Result& result);

} // namespace sparselens
