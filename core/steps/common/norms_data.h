#pragma once

#include "core/data/property_norms.h"
#include "core/steps/common/evaluation_step.h"

namespace sparselens {

// Helpers for the two evaluations on property norms.

inline constexpr std::string_view normsCitation = "Derby, Miller, Murphy & Devereux 2018: the tests on property norms.";

void describeNormsEvaluation(ParameterList& list, EvaluationSettings& settings);
/// Throws ParameterError unless there is exactly one file.
void validateNormsFiles(const EvaluationSettings& settings, std::size_t inputCount);

/// The base of their reports. The counts without "total" are of what every model covers.
struct CoveredNormsReport : EvaluationReport {
    std::string norms; ///< The file name.
    std::vector<std::string> detected;
    std::size_t concepts = 0;
    std::size_t conceptsTotal = 0;
    std::size_t properties = 0;
    std::size_t propertiesTotal = 0;
    std::map<std::string, std::size_t> propertiesByClass;
};
SPARSELENS_DERIVED_JSON_FIELDS(CoveredNormsReport, EvaluationReport, norms, detected, concepts, conceptsTotal,
                               properties, propertiesTotal, propertiesByClass)

inline std::string formatNormsSummary(const CoveredNormsReport& report) {
    return formatDetected(report.norms, report.detected);
}

/// Reads the norms, restricts them to the candidates' coverage, stores them in `result`, and fills in `report`.
PropertyNorms loadCoveredNorms(std::span<const Candidate> candidates, const EvaluationSettings& settings,
                               CoveredNormsReport& report, Result& result, const TaskContext& task);
/// The norms that loadCoveredNorms() stored.
PropertyNorms readStoredNorms(const Result& result);
/// For example "norms.csv: 598 of 638 concepts and 390 of 2,725 properties".
std::string formatNormsCoverage(const CoveredNormsReport& report);

/// The properties of one class, or all if `className` is empty, whose names contain `text` case-insensitively.
std::vector<std::size_t> filterProperties(const PropertyNorms& norms, std::string_view className = {},
                                          std::string_view text = {});

} // namespace sparselens
