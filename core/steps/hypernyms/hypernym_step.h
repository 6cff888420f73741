#pragma once

// Steps that learn hypernyms. Their inputs are vectors and, for the method sparse-pairs, optionally sparse codes.

#include "core/hypernym/ranker.h"
#include "core/hypernym/scoring.h"
#include "core/schema/step_descriptor.h"
#include "core/steps/common/json_fields.h"

namespace sparselens {

enum class HypernymMethod { Stacked, SparsePairs };
inline constexpr std::array<std::string_view, 2> hypernymMethodNames{"auto", "sparse-pairs"};

/// Unset members have the defaults in docs/lattices.md.
struct HypernymSettings {
    std::filesystem::path train; ///< A list of pairs, or the queries that `trainGold` answers.
    std::filesystem::path trainGold = {};
    std::filesystem::path queries = {}; ///< Without them, a fifth of the training queries is held out for the score.
    std::filesystem::path gold = {};
    std::filesystem::path vocabulary = {};
    HypernymMethod method = HypernymMethod::Stacked;
    ScoringRule rule = ScoringRule::Of2018;
    std::uint64_t seed = 0;

    // For sparse-pairs.
    std::filesystem::path counts = {};
    std::optional<std::size_t> dimensions = {};
    std::optional<double> lambda = {};
    std::string tree = {};
    std::optional<std::size_t> negatives = {};
    std::optional<bool> pairs = {};
    std::optional<bool> lattice = {};
    std::optional<bool> filter = {};
    std::optional<bool> rerank = {};
    std::optional<bool> backoff = {};
};

inline constexpr std::size_t defaultPairDimensions = 1000;
inline constexpr double defaultPairLambda = 0.3;

Step makeHypernymStep(const StepDescriptor& kind, const HypernymSettings& settings);
HypernymSettings parseHypernymSettings(const Json& settings);
/// Throws Error if settings contradict each other. `inputs` is the input count.
void validate(const HypernymSettings& settings, std::size_t inputs);

/// Trains a ranker, predicts and scores. If it fitted codes during training, they are the result's model.
extern const StepDescriptor hypernymKind;
/// Scores sparse-pairs with and without its attribute pairs and its lattice.
extern const StepDescriptor ablationKind;

/// The training and test data stored in a result of hypernymKind.
struct StoredHypernyms {
    HypernymTask training;
    HypernymTask test;
    std::vector<TermList> predictions; ///< For the test's queries.
};

StoredHypernyms readStoredHypernyms(const Result& result);
/// The lines of a file of predictions. Where the queries were held out, and so are in no file, each begins with its
/// query.
std::vector<TermList> getPredictionLines(const Result& result);
RankerWeights readStoredRankerWeights(const Result& result);
/// The ranker that the step trained, without training it again or reading its files.
std::unique_ptr<HypernymRanker> readStoredRanker(const Json& settings, const Result& result,
                                                 std::span<const Input> inputs, const TaskContext& task);

/// The reported HypernymScores of one system.
struct SystemScores {
    std::string system;
    double map = 0;
    double mrr = 0;
    double pAt1 = 0;
    double pAt3 = 0;
    double pAt5 = 0;
    double pAt15 = 0;
};
SPARSELENS_JSON_FIELDS(SystemScores, system, map, mrr, pAt1, pAt3, pAt5, pAt15)

SystemScores scoreSystem(std::string system, std::span<const TermList> gold, std::span<const TermList> predictions,
                         ScoringRule rule);

struct HypernymReport {
    std::string rule;
    std::size_t queries = 0;
    std::vector<SystemScores> scores = {}; ///< The baseline is last. Empty without gold hypernyms.
    // For a trained ranker.
    std::optional<std::string> method = {};
    std::optional<bool> heldOut = {};
    std::optional<std::size_t> hypernyms = {};
    std::optional<std::size_t> trainingQueries = {};
    std::optional<std::size_t> trainingQueriesCovered = {};
    std::optional<std::size_t> queriesCovered = {}; ///< Unset if they are held out.
};
SPARSELENS_JSON_FIELDS(HypernymReport, rule, queries, scores, method, heldOut, hypernyms, trainingQueries,
                       trainingQueriesCovered, queriesCovered)

/// The report with the first system's scores and the baseline's MAP at the top level.
Json serializeWithMainScores(const HypernymReport& report);
/// A row for each of the report's `scores`; no table if it has none.
std::vector<ResultTable> makeHypernymTables(const HypernymReport& report);
/// The weights among the dimensions of the strongest pairs that a sparse-pairs ranker learnt for that type of query.
Figure makeDimensionPairsFigure(const Result& result, QueryType type,
                                const std::function<std::string(std::size_t dimension)>& getName);

} // namespace sparselens
