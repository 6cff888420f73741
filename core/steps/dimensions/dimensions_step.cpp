#include "core/steps/dimensions/dimensions_step.h"

#include "core/eval/best_dimension.h"
#include "core/factor/fit.h"
#include "core/inspect/dimensions.h"
#include "core/io/vectors/word_list.h"
#include "core/transform/combine.h"
#include "core/transform/svd.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

void describeDimensions(ParameterList& list, EvaluationSettings& settings) {
    describeNormsEvaluation(list, settings);
    list.add("refit", settings.refit,
             "Fit the inputs to so many dimensions on the norms' concepts, and compare that with the dense vectors and "
             "their SVD")
        .setRange(1, maxFitDimensions)
        .setUnit("P");
    list.add("shuffles", settings.shuffles, "Of the concepts, for the chance level")
        .setRange(2, maxDrawCount)
        .setDefaultText(std::to_string(BestDimensionOptions().shuffles));
}

void validateDimensions(const EvaluationSettings& settings, std::size_t inputCount) {
    validateNormsFiles(settings, inputCount);
    if (!settings.refit && inputCount < 2)
        throw ParameterError("the best-dimension test requires a second model to compare with, or `refit`");
}

EmbeddingPtr makeEmbedding(const DoubleMatrix& rows, const Lexicon& words) {
    Matrix values(rows.rows, rows.columns);
    std::ranges::copy(rows.values, values.data());
    return std::make_shared<const Embedding>(words, std::move(values));
}

/// Derby et al.'s section 5.4: a sparse model of the concepts alone, as sparse as the norms; the dense vectors that it
/// was fitted to; and their SVD with as many dimensions.
std::vector<Candidate> refitWithControls(std::span<const Candidate> dense, const PropertyNorms& covered,
                                         const EvaluationSettings& settings, DimensionsReport& report, Result& result,
                                         const TaskContext& task) {
    std::vector<FitView> views;
    std::vector<SourceSpace> spaces;
    for (const Candidate& view : dense) {
        const EmbeddingPtr vectors =
            makeEmbedding(selectConceptVectors(view, covered, result.warnings), covered.concepts);
        views.push_back({vectors, view.name, Normalization::None});
        spaces.push_back({vectors, view.name});
    }
    FitOptions options;
    options.dimensions = settings.refit.value();
    options.sparsity = covered.incidence.computeSparsity();
    options.seed = settings.seed;
    const Model model = fit(views, options, task).model;
    report.refit = {report.models, report.normalize, options.dimensions, model.getLambda(),
                    model.codes->getSparse()->computeSparsity()};

    const auto joined = std::make_shared<const Embedding>(concatenateSpaces(spaces, findSharedWords(spaces), task));
    const std::size_t rank = std::min({options.dimensions, joined->getRowCount(), joined->getDimensionCount()});
    return {{dense.size() > 1 ? "JNNSE" : "NNSE", model.codes},
            {dense.size() > 1 ? "Concatenated" : "Dense", joined},
            {"SVD", std::make_shared<const Embedding>(reduceBySvd(*joined, rank, Normalization::None, task).vectors)}};
}

void storeMatches(DimensionMatches matches, const Embedding& vectors, std::size_t model, Result& result) {
    std::vector<double> chance;
    for (std::size_t property = 0; property < matches.best.getRowCount(); ++property)
        chance.push_back(matches.computeChance(property));
    result.arrays[fmt::format("{}/correlations", model)] = std::move(matches.correlations);
    result.arrays[fmt::format("{}/chance", model)] = std::move(chance);
    result.arrays[fmt::format("{}/labels", model)] = getLexicon(listTopWordTexts(vectors, 3));
}

Result runDimensions(const EvaluationSettings& settings, Inputs inputs, const TaskContext& task) {
    std::vector<Candidate> candidates =
        makeCandidates(inputs, settings, settings.refit ? chooseNormalization : nullptr);
    validateDimensions(settings, candidates.size());
    Result result;
    DimensionsReport report;
    const PropertyNorms covered = loadCoveredNorms(candidates, settings, report, result, task);
    if (settings.refit) {
        candidates = refitWithControls(candidates, covered, settings, report, result, task);
        report.setModels(candidates);
    }

    const BestDimensionOptions options{settings.shuffles.value_or(BestDimensionOptions().shuffles), settings.seed};
    std::optional<DimensionMatches> first;
    for (std::size_t m = 0; m < candidates.size(); ++m) {
        task.report("Correlating", double(m) / double(candidates.size()));
        const DoubleMatrix vectors = selectConceptVectors(candidates[m], covered, result.warnings);
        DimensionMatches matches = matchDimensions(vectors, covered, options, task);
        const auto [best, chance, significant] = makeSummary(matches);
        report.scores.push_back({vectors.columns, best, chance, best - chance, significant});
        if (first) {
            const WinRates rates = computeWinRates(*first, matches);
            report.comparisons.push_back({m, rates.calibrated, rates.calibratedShuffled, rates.raw, rates.rawShuffled});
        } else {
            first = matches;
        }
        storeMatches(std::move(matches), *makeEmbedding(vectors, covered.concepts), m, result);
    }
    report.shuffles = options.shuffles;
    result.report = report;
    result.report.update(report.comparisons.front());
    return result;
}

} // namespace

const StepDescriptor dimensionsKind =
    defineStep<EvaluationSettings>({.name = "dimensions",
                                    .version = 6,
                                    .title = "Best-single-dimension test",
                                    .command = "eval dimensions",
                                    .summary = "Match single dimensions with properties",
                                    .inputs = {evaluatedInput,
                                               {.name = "--against",
                                                .help = "A model to compare with, as it is",
                                                .minCount = 0,
                                                .maxCount = unlimitedCount,
                                                .excludedKey = "refit"},
                                               comparedInputs},
                                    .makeTables = callWithTypedReport<makeDimensionsTables>,
                                    .makeDetails = makeDimensionsDetails,
                                    .tableIds = {"best-dimension", "win-rates", "matches-"},
                                    .figureIds = {"best-dimension", "matches-"},
                                    .citations = {normsCitation},
                                    .formatSummary = callWithTypedReport<formatNormsSummary>},
                                   {.describe = describeDimensions,
                                    .run = runDimensions,
                                    .validate = validateDimensions,
                                    .serialize = serializeEvaluation,
                                    .parse = parseEvaluationSettings});

} // namespace sparselens
