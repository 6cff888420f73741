#include "core/base/text.h"
#include "core/factor/fit.h"
#include "core/hypernym/training_set.h"
#include "core/io/hash.h"
#include "core/io/hypernyms/hypernym_files.h"
#include "core/steps/hypernyms/hypernym_runs.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

constexpr std::size_t minTrainingQueries = 5;

/// Reads a step's files and, where the method needs them, fits codes.
class HypernymExperiment {
public:
    HypernymExperiment(const HypernymSettings& settings, std::span<const Input> inputs, const TaskContext& task)
        : task_(task) {
        validate(settings, inputs.size());
        rankerInputs = getRankerInputs(settings, inputs);
        HypernymTask& training = rankerInputs.sources.training;
        training = readHypernymTraining(settings.train, settings.trainGold, task);
        if (training.queries.size() < minTrainingQueries) {
            throw Error(settings.train.string(),
                        fmt::format("it has {}, and training requires at least {}",
                                    formatCount(training.queries.size(), "term"), minTrainingQueries));
        }
        split = settings.queries.empty()
                    ? splitHoldOut(training, settings.seed)
                    : HypernymSplit{training, readHypernymQueries(settings.queries, settings.gold, task)};
        if (!settings.vocabulary.empty())
            rankerInputs.sources.vocabulary = readVocabulary(settings.vocabulary, task);
        if (!settings.counts.empty())
            rankerInputs.terms.counts = readTermCounts(settings.counts, task);

        const TrainingSet trainedOn(training);
        requireAllowedAnswers(trainedOn, settings);
        report = {.rule = std::string(scoringRuleNames[std::size_t(settings.rule)]),
                  .queries = split.test.queries.size(),
                  .method = std::string(hypernymMethodNames[std::size_t(settings.method)]),
                  .heldOut = settings.queries.empty(),
                  .hypernyms = trainedOn.getHypernyms().size(),
                  .trainingQueries = training.queries.size(),
                  .trainingQueriesCovered = countCovered(training.queries, settings.train)};
        if (!settings.queries.empty())
            report.queriesCovered = countCovered(split.test.queries, settings.queries);
        if (settings.method == HypernymMethod::SparsePairs && !rankerInputs.terms.codes)
            fitCodes(settings, inputs.front().name);
    }

    /// Trains on the split's training queries, and scores its test queries if they have gold labels.
    std::pair<std::unique_ptr<HypernymRanker>, std::vector<TermList>> test(const HypernymSettings& settings,
                                                                           const std::string& system) {
        RankerInputs part = rankerInputs;
        part.sources.training = split.training;
        auto ranker = makeRanker(settings, part, {}, task_);
        std::vector<TermList> predictions;
        for (const HypernymAnswers& answers : ranker->rank(split.test.queries, task_))
            std::ranges::transform(answers, std::back_inserter(predictions.emplace_back()), &HypernymAnswer::term);
        score(system, predictions, settings.rule);
        return {std::move(ranker), std::move(predictions)};
    }

    void scoreBaseline(ScoringRule rule) {
        score("Commonest hypernyms", predictMostFrequentHypernyms(TrainingSet(split.training), split.test.queries),
              rule);
    }

    RankerInputs rankerInputs;
    HypernymSplit split;
    HypernymReport report;
    Result result;

private:
    void score(const std::string& system, std::span<const TermList> predictions, ScoringRule rule) {
        if (!split.test.gold.empty())
            report.scores.push_back(scoreSystem(system, split.test.gold, predictions, rule));
    }

    void requireAllowedAnswers(const TrainingSet& trainedOn, const HypernymSettings& settings) const {
        const std::optional<Lexicon>& vocabulary = rankerInputs.sources.vocabulary;
        if (vocabulary && vocabulary->getRows(trainedOn.getHypernyms()).rows.empty()) {
            throw Error(settings.vocabulary.string(), "it has none of the training hypernyms, which are like " +
                                                          trainedOn.getHypernyms().formatSample());
        }
    }

    /// A term is covered if it has a vector, or each of its tokens has. Warns if fewer than half are.
    std::size_t countCovered(std::span<const HypernymQuery> queries, const std::filesystem::path& file) {
        Lexicon lacking;
        for (const HypernymQuery& query : queries) {
            const Term term(query.term, rankerInputs.sources.vectors->words());
            if (!term.hasOwnRow && term.rows.size() < term.tokens.size())
                lacking.append(query.term);
        }
        const std::size_t covered = queries.size() - lacking.size();
        if (2 * covered < queries.size()) {
            result.warnings.push_back(
                {sanitizeUtf8(file.filename().string()),
                 fmt::format("the vectors cover only {} of its {}, and lack terms like {}. "
                             "The answers will be poor: use vectors of the same language",
                             covered, formatCount(queries.size(), "query", "queries"), lacking.formatSample())});
        }
        return covered;
    }

    /// On all of the vectors: a dictionary of the task's few terms gives each an atom of its own, and generalises less.
    void fitCodes(const HypernymSettings& settings, const std::string& name) {
        const EmbeddingPtr& vectors = rankerInputs.sources.vectors;
        const bool isCentered = chooseNormalization(*vectors) == Normalization::Columns;
        const FitView view{vectors, sanitizeUtf8(name), isCentered ? Normalization::Columns : Normalization::Unit};
        FitOptions options;
        options.dimensions = settings.dimensions.value_or(defaultPairDimensions);
        options.lambda = settings.lambda.value_or(defaultPairLambda);
        options.tolerance = 1e-3; // The dimensions are only features, so they need not be reproducible.
        options.seed = settings.seed;
        options.tree = settings.tree.empty() ? Branching() : parseBranching(settings.tree);
        Model model = fit({&view, 1}, options, task_).model;
        model.views.front().inputHash = computeHash(*vectors);
        rankerInputs.terms.codes = model.codes;
        rankerInputs.terms.model = std::make_shared<const Model>(std::move(model));
        result.vectors = rankerInputs.terms.codes;
        result.model = rankerInputs.terms.model;
    }

    const TaskContext& task_;
};

} // namespace

SystemScores scoreSystem(std::string system, std::span<const TermList> gold, std::span<const TermList> predictions,
                         ScoringRule rule) {
    const auto [map, mrr, precision] = scoreHypernyms(gold, predictions, rule);
    return {std::move(system), map, mrr, precision[0], precision[2], precision[4], precision[14]};
}

Json serializeWithMainScores(const HypernymReport& report) {
    Json json = report;
    if (!report.scores.empty()) {
        json.update(report.scores.front());
        json["baseline_map"] = report.scores.back().map;
    }
    return json;
}

Result runHypernyms(const HypernymSettings& settings, std::span<const Input> inputs, const TaskContext& task) {
    HypernymExperiment experiment(settings, inputs, task);
    auto [ranker, predictions] =
        experiment.test(settings, settings.method == HypernymMethod::Stacked ? "Default ranker" : "Sparse pairs");
    experiment.scoreBaseline(settings.rule);
    // The final ranker is also trained on the held-out queries.
    if (settings.queries.empty())
        ranker = makeRanker(settings, experiment.rankerInputs, {}, task);

    Result& result = experiment.result;
    storeRanker(experiment.rankerInputs, ranker->getWeights(), result);
    storeTest(experiment.split.test, predictions, result);
    result.report = serializeWithMainScores(experiment.report);
    return std::move(result);
}

Result runAblation(const HypernymSettings& settings, std::span<const Input> inputs, const TaskContext& task) {
    HypernymSettings variant = settings;
    variant.method = HypernymMethod::SparsePairs;
    if (!variant.queries.empty() && variant.gold.empty())
        throw ParameterError("an ablation requires `gold`, the hypernyms of `queries`");
    HypernymExperiment experiment(variant, inputs, task);
    for (const bool pairs : {false, true}) {
        for (const bool lattice : {false, true}) {
            variant.pairs = pairs;
            variant.lattice = lattice;
            experiment.test(variant, fmt::format("Pairs {}, lattice {}", pairs ? "on" : "off", lattice ? "on" : "off"));
        }
    }
    experiment.scoreBaseline(variant.rule);
    return {nullptr, nullptr, experiment.report, std::move(experiment.result.warnings)};
}

} // namespace sparselens
