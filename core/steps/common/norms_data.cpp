#include "core/steps/common/norms_data.h"

#include "core/base/text.h"
#include "core/eval/covered_norms.h"

#include <fmt/format.h>

namespace sparselens {

void describeNormsEvaluation(ParameterList& list, EvaluationSettings& settings) {
    describeEvaluation(list, settings, "NORMS", "A long or wide table of concepts and properties");
    describeNormsReading(list, settings.data);
}

void validateNormsFiles(const EvaluationSettings& settings, std::size_t /*inputCount*/) {
    if (settings.data.files.size() != 1)
        throw ParameterError(fmt::format("`files` requires 1 path, got {}", settings.data.files.size()));
}

PropertyNorms loadCoveredNorms(std::span<const Candidate> candidates, const EvaluationSettings& settings,
                               CoveredNormsReport& report, Result& result, const TaskContext& task) {
    validateNormsFiles(settings, candidates.size());
    const LoadedNorms loaded = readNorms(settings.data.files.front(), settings.data.getNormsOptions(), task);
    for (const Warning& warning : loaded.warnings)
        result.warnings.push_back({sanitizeUtf8(loaded.norms.name), warning.getMessage()});
    PropertyNorms covered = selectCoveredNorms(candidates, loaded.norms);
    report.setModels(candidates);
    report.norms = sanitizeUtf8(settings.data.files.front().filename().string());
    report.detected = loaded.detectedProperties;
    report.concepts = covered.concepts.size();
    report.conceptsTotal = loaded.norms.concepts.size();
    report.properties = covered.properties.size();
    report.propertiesTotal = loaded.norms.properties.size();
    for (const PropertyClass& group : getClasses(covered))
        report.propertiesByClass[group.name] = group.properties.size();
    result.arrays.insert({{"concepts", covered.concepts},
                          {"properties", covered.properties},
                          {"classes", covered.classes},
                          {"true_of", covered.incidence}});
    return covered;
}

PropertyNorms readStoredNorms(const Result& result) {
    return {result.report.get<CoveredNormsReport>().norms, getStoredArray<Lexicon>(result, "concepts"),
            getStoredArray<Lexicon>(result, "properties"), getStoredArray<Lexicon>(result, "classes"),
            getStoredArray<SparseMatrix>(result, "true_of")};
}

std::string formatNormsCoverage(const CoveredNormsReport& report) {
    return fmt::format("{}: {} and {}", report.norms, formatCoverage(report.concepts, report.conceptsTotal, "concept"),
                       formatCoverage(report.properties, report.propertiesTotal, "property", "properties"));
}

std::vector<std::size_t> filterProperties(const PropertyNorms& norms, std::string_view className,
                                          std::string_view text) {
    const std::string requested = toLowerCase(text);
    std::vector<std::size_t> properties;
    for (std::size_t property = 0; property < norms.properties.size(); ++property) {
        if ((className.empty() || sanitizeUtf8(norms.classes[property]) == className) &&
            toLowerCase(norms.properties[property]).find(requested) != std::string::npos)
            properties.push_back(property);
    }
    return properties;
}

} // namespace sparselens
