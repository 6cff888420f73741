#include "core/steps/similarity/similarity_step.h"

#include "core/base/text.h"
#include "core/eval/similarity.h"
#include "core/io/file_name.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

void describeSimilarity(ParameterList& list, EvaluationSettings& settings) {
    describeEvaluation(list, settings, "PAIRS", "Tables of word pairs with human ratings");
    describePairsReading(list, settings.data);
    addResamples(list, settings).setDefaultText(std::to_string(SimilarityOptions().resamples));
}

std::string formatPairsSummary(const SimilarityReport& report) {
    std::string text;
    for (const PairSetScores& dataset : report.datasets)
        text += formatDetected(dataset.name, dataset.detected);
    return text;
}

Result runSimilarity(const EvaluationSettings& settings, Inputs inputs, const TaskContext& task) {
    const std::vector<Candidate> candidates = makeCandidates(inputs, settings);
    const SimilarityOptions options{settings.resamples.value_or(SimilarityOptions().resamples), settings.seed};
    Result result;
    SimilarityReport report;
    report.setModels(candidates);
    report.resamples = options.resamples;
    for (std::size_t d = 0; d < settings.data.files.size(); ++d) {
        task.report("Scoring", double(d) / double(settings.data.files.size()));
        const auto [pairs, detectedProperties] =
            readPairs(settings.data.files[d], settings.data.getPairsOptions(), task);
        SimilarityScores scores = scoreSimilarity(candidates, pairs, options, task);
        std::ranges::move(scores.warnings, std::back_inserter(result.warnings));
        PairSetScores& dataset = report.datasets.emplace_back(
            sanitizeUtf8(deriveNameFromPath(settings.data.files[d])), detectedProperties, scores.used.size(),
            pairs.ratings.size(), scores.ownCoverage, computePairwiseDifferences(scores.spearman));
        for (std::size_t m = 0; m < candidates.size(); ++m) {
            dataset.spearman.push_back(scores.spearman[m].getEstimate());
            result.arrays[fmt::format("{}/cosines/{}", d, m)] = std::move(scores.cosines[m]);
        }

        std::vector<double> ratings(scores.used.size());
        std::ranges::transform(scores.used, ratings.begin(),
                               [&, &all = pairs.ratings](std::size_t pair) { return all[pair]; });
        result.arrays[fmt::format("{}/ratings", d)] = std::move(ratings);
        result.arrays[fmt::format("{}/first", d)] = pairs.first.selectRows(scores.used);
        result.arrays[fmt::format("{}/second", d)] = pairs.second.selectRows(scores.used);
    }
    const PairSetScores& first = report.datasets.front();
    result.report = report;
    result.report.update({{"spearman", first.spearman.front().value},
                          {"pairs_used", first.pairsUsed},
                          {"pairs_total", first.pairsTotal}});
    return result;
}

} // namespace

const StepDescriptor similarityKind =
    defineStep<EvaluationSettings>({.name = "similarity",
                                    .version = 3,
                                    .title = "Word similarity",
                                    .command = "eval similarity",
                                    .summary = "Correlate cosines with ratings of word pairs",
                                    .inputs = {evaluatedInput, comparedInputs},
                                    .makeTables = callWithTypedReport<makeSimilarityTables>,
                                    .makeDetails = makeSimilarityDetails,
                                    .tableIds = {"similarity", "similarity-differences", "similarity-coverage"},
                                    .figureIds = {"similarity", "pairs-"},
                                    .formatSummary = callWithTypedReport<formatPairsSummary>},
                                   {.describe = describeSimilarity,
                                    .run = runSimilarity,
                                    .serialize = serializeEvaluation,
                                    .parse = parseEvaluationSettings});

} // namespace sparselens
