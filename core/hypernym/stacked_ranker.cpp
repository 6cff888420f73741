#include "core/hypernym/stacked_ranker.h"

#include "core/base/error.h"
#include "core/base/index_lists.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/hypernym/reranker.h"
#include "core/hypernym/scoring.h"

#include <cmath>

namespace sparselens {
namespace {

constexpr std::size_t stackFolds = 10;
/// More held-out queries do not improve the reranker, and each fold costs a factorisation.
constexpr std::size_t enoughJudgedQueries = 2000;

std::vector<RerankerExample> makeHeldOutExamples(const TrainingPairs& trainingPairs, const PaddedMatrix& among,
                                                 std::span<const std::uint32_t> positions, std::size_t fold,
                                                 const TaskContext& task) {
    const TrainingSet& training = trainingPairs.training;
    std::vector<std::size_t> trainingQueries;
    std::vector<std::size_t> trainingIndices;
    std::vector<HypernymQuery> queries;
    for (std::size_t query = 0; query < positions.size(); ++query)
        (positions[query] % stackFolds == fold ? trainingIndices : trainingQueries).push_back(query);
    for (const std::size_t trainingIndex : trainingIndices)
        queries.push_back(training.getQueries()[trainingIndex]);

    std::vector<RerankerExample> examples;
    const auto proposals = Evidence(trainingPairs, among, std::move(trainingQueries)).propose(queries, task);
    for (std::size_t k = 0; k < trainingIndices.size(); ++k) {
        const std::vector<std::uint32_t>& gold = training.getGold(trainingIndices[k]);
        for (const Proposal& proposal : proposals[k]) {
            const bool isRight = std::ranges::count(gold, training.findHypernym(proposal.term).value_or(SIZE_MAX)) > 0;
            // Every query has equal weight in the score, so each hypernym of a query with few matters more.
            examples.push_back({proposal.features, isRight, isRight ? 2 / std::sqrt(float(gold.size())) : 1});
        }
    }
    return examples;
}

Reranker getReranker(const TrainingPairs& trainingPairs, const PaddedMatrix& among, std::uint64_t seed,
                     const TaskContext& task) {
    const std::vector<std::uint32_t> positions = Random(seed).drawPermutation(among.getRowCount());
    const std::size_t folds =
        std::clamp<std::size_t>(stackFolds * enoughJudgedQueries / positions.size(), 1, stackFolds);
    std::vector<std::vector<RerankerExample>> byFold(folds);
    task.report("Cross-validating", std::nullopt);
    forEachBlockInParallel(folds, 1, [&](std::size_t fold, std::size_t /*end*/) {
        byFold[fold] = makeHeldOutExamples(trainingPairs, among, positions, fold, task);
    });
    std::vector<RerankerExample> examples;
    for (const std::vector<RerankerExample>& fold : byFold)
        examples.insert(examples.end(), fold.begin(), fold.end());
    task.report("Training", std::nullopt);
    return Reranker::trainReranker(examples, seed, task);
}

class StackedRanker final : public HypernymRanker {
public:
    StackedRanker(const RankerSources& sources, const RankerWeights& weights, const TaskContext& task)
        : trainingPairs_(sources) {
        const PaddedMatrix among = trainingPairs_.kernel.compare(trainingPairs_.training.getQueries(), task).kernel;
        reranker_ = weights.empty() ? getReranker(trainingPairs_, among, sources.seed, task) : Reranker(weights);
        evidence_.emplace(trainingPairs_, among, makeIndexRange<std::size_t>(among.getRowCount()));
    }

    [[nodiscard]] std::vector<HypernymAnswers> rank(std::span<const HypernymQuery> queries,
                                                    const TaskContext& task) const override {
        std::vector<HypernymAnswers> answers(queries.size());
        forEachBlockInParallel(queries.size(), 192, [&](std::size_t begin, std::size_t end) {
            const auto proposals = evidence_->propose(queries.subspan(begin, end - begin), task);
            for (std::size_t i = 0; i < proposals.size(); ++i) {
                Best best(scoredRanks);
                for (std::size_t k = 0; k < proposals[i].size(); ++k)
                    best.insert({k, reranker_->computeProbability(proposals[i][k].features)});
                for (const auto [k, probability] : best.take())
                    answers[begin + i].push_back({proposals[i][k].term, probability});
            }
        });
        return answers;
    }

    [[nodiscard]] RankerWeights getWeights() const override { return reranker_->getWeights(); }

private:
    TrainingPairs trainingPairs_;
    std::optional<Reranker> reranker_;
    std::optional<Evidence> evidence_;
};

} // namespace

std::unique_ptr<HypernymRanker> createStackedRanker(const RankerSources& sources, const RankerWeights& weights,
                                                    const TaskContext& task) {
    if (sources.training.queries.size() > maxStackedQueries) {
        throw Error("the default ranker learns from at most " + formatCount(maxStackedQueries, "query", "queries") +
                    "; train on a sample of them, or use the method sparse-pairs");
    }
    return std::make_unique<StackedRanker>(sources, weights, task);
}

} // namespace sparselens
