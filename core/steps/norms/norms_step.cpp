#include "core/steps/norms/norms_step.h"

#include "core/base/index_lists.h"
#include "core/eval/property_prediction.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

NormsScores computeScores(const PropertyPredictions& predictions, const PropertyNorms& covered) {
    NormsScores scores{
        computeMean(predictions.f1),
        computeMeanWeightMagnitudes(predictions.weights, makeIndexRange<std::size_t>(predictions.f1.size()))};
    for (const auto& [name, properties] : getClasses(covered)) {
        double sum = 0;
        for (const std::size_t property : properties)
            sum += predictions.f1[property];
        scores.f1ByClass[name] = sum / double(properties.size());
    }
    return scores;
}

Result runNorms(const EvaluationSettings& settings, Inputs inputs, const TaskContext& task) {
    const std::vector<Candidate> candidates = makeCandidates(inputs, settings, chooseScaleSafeNormalization);
    Result result;
    NormsReport report;
    const PropertyNorms covered = loadCoveredNorms(candidates, settings, report, result, task);
    for (std::size_t m = 0; m < candidates.size(); ++m) {
        task.report("Classifying", double(m) / double(candidates.size()));
        PropertyPredictions predictions = predictProperties(
            makeConceptLogistic(candidates[m], covered, result.warnings, task), covered, settings.seed, task);
        if (!predictions.converged)
            result.warnings.push_back({candidates[m].name, "some classifiers did not converge; normalise the vectors"});
        report.scores.push_back(computeScores(predictions, covered));
        result.arrays[fmt::format("{}/f1", m)] = std::move(predictions.f1);
        result.arrays[fmt::format("{}/weights", m)] = std::move(predictions.weights);
        result.arrays[fmt::format("{}/dimensions", m)] = std::move(predictions.dimensions);
        result.arrays[fmt::format("{}/probabilities", m)] = std::move(predictions.probabilities);
    }
    result.report = report;
    result.report.update(report.scores.front());
    return result;
}

} // namespace

const StepDescriptor normsKind =
    defineStep<EvaluationSettings>({.name = "norms",
                                    .version = 5,
                                    .title = "Prediction of property norms",
                                    .command = "eval norms",
                                    .summary = "Predict property norms",
                                    .inputs = {evaluatedInput, comparedInputs},
                                    .makeTables = callWithTypedReport<makeNormsTables>,
                                    .makeDetails = makeNormsDetails,
                                    .tableIds = {"norms", "properties"},
                                    .figureIds = {"norms", "coefficients", "coefficients-by-class"},
                                    .citations = {normsCitation},
                                    .formatSummary = callWithTypedReport<formatNormsSummary>},
                                   {.describe = describeNormsEvaluation,
                                    .run = runNorms,
                                    .validate = validateNormsFiles,
                                    .serialize = serializeEvaluation,
                                    .parse = parseEvaluationSettings});

PropertyPredictions readStoredPredictions(const Result& result, std::size_t model) {
    const std::string prefix = std::to_string(model) + '/';
    return {getStoredArray<std::vector<double>>(result, prefix + "f1"),
            getStoredArray<Matrix>(result, prefix + "weights"),
            getStoredArray<std::vector<std::uint32_t>>(result, prefix + "dimensions"),
            getStoredArray<SparseMatrix>(result, prefix + "probabilities")};
}

} // namespace sparselens
