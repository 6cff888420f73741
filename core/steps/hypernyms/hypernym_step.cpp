#include "core/steps/hypernyms/hypernym_step.h"

#include "core/steps/hypernyms/hypernym_runs.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

void describeSparsePairs(ParameterList& list, HypernymSettings& settings) {
    list.add("counts", settings.counts, "Terms with their counts in a corpus");
    list.add("dimensions", settings.dimensions, "Of the codes")
        .setRange(1)
        .setOptionNames("-p,--dimensions")
        .setUnit("P")
        .setDefaultText(std::to_string(defaultPairDimensions));
    list.add("lambda", settings.lambda, "Of the codes").setUnit("L").setDefaultText(formatValue(defaultPairLambda));
    list.add("tree", settings.tree, "Fit tree-structured codes").setUnit("4,2");
    list.add("negatives", settings.negatives, "For each query")
        .setRange(1)
        .setUnit("N|all")
        .setDefaultText("all")
        .unsetKeyword = "all";
    list.add("pairs", settings.pairs, "Use the attribute pairs").setDefaultText("yes");
    list.add("lattice", settings.lattice, "Use the lattice's features").setDefaultText("yes");
    list.add("filter", settings.filter, "Answer only with training hypernyms").setDefaultText("yes");
    list.add("rerank", settings.rerank, "Order the best 15 by count").setDefaultText("yes, given counts");
    list.add("backoff", settings.backoff, "Give unknown terms the commonest hypernyms").setDefaultText("yes");
    list.setOptionGroup("counts", "For sparse-pairs");
}

void describeHypernyms(ParameterList& list, HypernymSettings& settings) {
    list.add("train", settings.train, "The training queries, or one list of pairs")
        .setUnit("QUERIES [GOLD]")
        .setRequired()
        .secondValueKey = "train_gold";
    list.add("train_gold", settings.trainGold, "The hypernyms of the training queries; the second value of the option")
        .setOptionNames("--train");
    list.add("queries", settings.queries, "The terms to answer")
        .setDefaultText("a fifth of the training queries, held out");
    list.add("gold", settings.gold, "Their hypernyms, for a score");
    list.add("vocabulary", settings.vocabulary, "The only terms that can be answers");
    list.add("method", settings.method, "sparse-pairs is Berend et al.'s system", hypernymMethodNames);
    list.add("rule", settings.rule, "Of the score", scoringRuleNames);
    list.add("seed", settings.seed, "Of the training and of the held-out queries");
    describeSparsePairs(list, settings);
}

HypernymSettings withSparsePairs(HypernymSettings settings) {
    settings.method = HypernymMethod::SparsePairs;
    return settings;
}

void validateAblation(const HypernymSettings& settings, std::size_t inputCount) {
    validate(withSparsePairs(settings), inputCount);
}

Json serializeAblation(const HypernymSettings& settings) {
    return writeArguments(describeHypernyms, withSparsePairs(settings));
}

constexpr std::string_view hypernymCitation =
    "Berend, Makrai & Földiák 2018: hypernymy as interaction of sparse attributes.";
constexpr InputGroup termVectors{"VECTORS", "A file of vectors, or a MODEL"};
constexpr InputGroup termCodes{.name = "--codes",
                               .help = "For sparse-pairs: take the codes from this MODEL, instead of fitting them",
                               .minCount = 0,
                               .isModel = true};

} // namespace

const StepDescriptor hypernymKind =
    defineStep<HypernymSettings>({.name = "hypernyms",
                                  .version = 5,
                                  .title = "Hypernym ranker",
                                  .command = "hypernyms predict",
                                  .summary = "Learn from pairs, and rank the hypernyms of other terms",
                                  .inputs = {termVectors, termCodes},
                                  .hasVectors = true,
                                  .makeTables = callWithTypedReport<makeHypernymTables>,
                                  .tableIds = {"hypernyms"},
                                  .citations = {hypernymCitation}},
                                 {.describe = describeHypernyms, .run = runHypernyms, .validate = validate});

const StepDescriptor ablationKind = defineStep<HypernymSettings>(
    {.name = "ablation",
     .version = 4,
     .title = "Ablation of the poster's system",
     .command = "hypernyms ablate",
     .summary = "Score Berend et al.'s system with and without pairs and lattice",
     .inputs = {termVectors, termCodes},
     .makeTables = callWithTypedReport<makeHypernymTables>,
     .tableIds = {"hypernyms"},
     .citations = {hypernymCitation}},
    {.describe = describeHypernyms, .run = runAblation, .validate = validateAblation, .serialize = serializeAblation});

Step makeHypernymStep(const StepDescriptor& kind, const HypernymSettings& settings) {
    return {std::string(kind.name), writeArguments(describeHypernyms, settings)};
}

HypernymSettings parseHypernymSettings(const Json& settings) {
    return readArguments(describeHypernyms, settings);
}

void validate(const HypernymSettings& settings, std::size_t inputs) {
    if (inputs < 1 || inputs > 2 || settings.train.empty())
        throw Error("hypernym discovery requires 1 or 2 inputs and training pairs");
    if (settings.method != HypernymMethod::SparsePairs) {
        const Json sparsePairsArguments = writeArguments(describeSparsePairs, settings);
        if (inputs > 1 || !sparsePairsArguments.empty())
            throw ParameterError(
                fmt::format("{} is a setting of the method sparse-pairs; select that method, or omit the setting",
                            inputs > 1 ? "codes" : '`' + sparsePairsArguments.begin().key() + '`'));
    }
    if (inputs > 1 && (settings.dimensions || settings.lambda || !settings.tree.empty()))
        throw ParameterError(
            "the specified codes already have their `dimensions`, `lambda` and `tree`; omit those settings");
    if (settings.rerank.value_or(false) && settings.counts.empty())
        throw ParameterError("`rerank` requires `counts`, a file of corpus counts");
    if (settings.queries.empty() && !settings.gold.empty())
        throw ParameterError("`gold` requires `queries`");
    if (!settings.tree.empty())
        parseBranching(settings.tree);
    if (settings.negatives == 0)
        throw ParameterError("`negatives` must be at least 1");
}

} // namespace sparselens
