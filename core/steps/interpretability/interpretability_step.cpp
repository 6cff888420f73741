#include "core/steps/interpretability/interpretability_step.h"

#include "core/base/text.h"
#include "core/eval/candidate.h"
#include "core/eval/diagnostics/dist_ratio.h"
#include "core/inspect/coherence.h"
#include "core/inspect/dimensions.h"

namespace sparselens {
namespace {

void describeInterpretability(ParameterList& list, InterpretabilitySettings& settings) {
    list.add("reference", settings.hasReference, "Whether the last input is the reference").setAlwaysStored();
    list.add("seed", settings.seed, "Of the intruders").setAlwaysStored();
    list.add("reference_normalized", settings.isReferenceNormalized, {}).isInternal = true;
}

constexpr std::size_t minInterpretedWords = 20;

/// Restricts each input to the words shared by all of `all`, so that none benefits from a larger vocabulary.
std::vector<EmbeddingPtr> restrictToSharedWords(std::span<const Input> inputs, std::span<const Input> all) {
    std::vector<Candidate> candidates;
    for (const Input& input : all)
        candidates.push_back({sanitizeUtf8(input.name), getVectors(input)});
    const Lexicon& words = candidates.front().vectors->words();
    const std::vector<std::size_t> covered = findCoveredIndices(candidates, words);
    checkCoverage(covered.size(), minInterpretedWords, "word", candidates.front().name, words,
                  std::span(candidates).subspan(1));
    std::vector<EmbeddingPtr> restricted;
    for (const Input& input : inputs) {
        const EmbeddingPtr& vectors = getVectors(input);
        std::vector<std::size_t> rows;
        for (const std::size_t position : covered)
            rows.push_back(vectors->words().find(words[position]).value());
        restricted.push_back(vectors->getRowCount() == rows.size()
                                 ? vectors
                                 : std::make_shared<const Embedding>(vectors->selectRows(rows)));
    }
    return restricted;
}

void addCoherence(std::span<const Input> inputs, bool isReferenceNormalized, InterpretabilityReport& report,
                  Result& result, const TaskContext& task) {
    const Embedding& reference = *getVectors(inputs.back());
    const std::string hash = computeHash(reference);
    const Normalizer normalizer = Normalizer::learn(
        isReferenceNormalized ? Normalization::None : chooseScaleSafeNormalization(reference), reference);
    const std::vector<EmbeddingPtr> models = restrictToSharedWords(inputs.first(inputs.size() - 1), inputs);
    for (std::size_t m = 0; m < models.size(); ++m) {
        InterpretabilityScores& scores = report.scores[m];
        scores.coherenceByDimension =
            computeViewCoherence(reference, normalizer, models[m]->words(), topWords(*models[m], coherenceWords), task);
        scores.coherence.emplace() = computeMeanWithInterval(*scores.coherenceByDimension);
        const ModelPtr& model = inputs[m].result->model;
        if (model ? std::ranges::count(model->views, hash, &ModelView::inputHash) > 0
                  : computeHash(*getVectors(inputs[m])) == hash)
            result.warnings.push_back({sanitizeUtf8(inputs[m].name),
                                       "it comes from the reference, so its coherence there is no independent test"});
    }
    report.reference = sanitizeUtf8(inputs.back().name);
    report.referenceWords = models.front()->getRowCount();
}

Result runInterpretability(const InterpretabilitySettings& settings, std::span<const Input> inputs,
                           const TaskContext& task) {
    const bool hasReference = settings.hasReference;
    if (inputs.size() < (hasReference ? 2 : 1))
        throw Error("interpretability requires at least 1 model besides the reference");
    const std::span<const Input> scored = inputs.first(inputs.size() - (hasReference ? 1 : 0));
    InterpretabilityReport report;
    Result result = makeDimensionResult(scored, report);
    const std::vector<EmbeddingPtr> models = restrictToSharedWords(scored, scored);
    for (std::size_t m = 0; m < models.size(); ++m) {
        task.report("Drawing intruders", double(m) / double(models.size()));
        const DimensionScores ratios = computeDistRatios(*models[m], settings.seed, task);
        report.scores.push_back({ratios.size(), ratios, {computeMeanWithInterval(ratios)}});
    }
    report.words = models.front()->getRowCount();
    if (hasReference)
        addCoherence(inputs, settings.isReferenceNormalized, report, result, task);
    result.report = report;
    const InterpretabilityScores& first = report.scores.front();
    result.report["dist_ratio"] = first.distRatio ? Json(first.distRatio->value) : Json();
    if (first.coherence)
        result.report["coherence"] = *first.coherence ? Json((*first.coherence)->value) : Json();
    return result;
}

} // namespace

const StepDescriptor interpretabilityKind = defineStep<InterpretabilitySettings>(
    {.name = "interpretability",
     .version = 2,
     .title = "Interpretability of dimensions",
     .command = "check interpretability",
     .summary = "Measure DistRatio, and the coherence of top words",
     .inputs = {{"VECTORS", "MODELs, or files of vectors", 1, unlimitedCount},
                {.name = "--reference",
                 .help = "An independent space in which to measure coherence. It counts as the last input",
                 .minCount = 0,
                 .flagKey = "reference"}},
     .makeTables = callWithTypedReport<makeInterpretabilityTables>,
     .makeDetails = makeInterpretabilityDetails,
     .tableIds = {"interpretability", "dimensions-"},
     .figureIds = {"interpretability"},
     .citations = {"Sun et al. 2016: DistRatio."},
     .listsDimensions = true},
    {describeInterpretability, runInterpretability});

Step makeInterpretabilityStep(const InterpretabilitySettings& settings) {
    return {std::string(interpretabilityKind.name), writeArguments(describeInterpretability, settings)};
}

InterpretabilitySettings parseInterpretabilitySettings(const Json& stored) {
    return readArguments(describeInterpretability, stored);
}

} // namespace sparselens
