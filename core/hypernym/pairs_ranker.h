#pragma once

#include "core/hypernym/pair_features.h"
#include "core/hypernym/pair_regression.h"
#include "core/hypernym/ranker.h"
#include "core/hypernym/training_set.h"

namespace sparselens {

/// The pair weights take 4 k^2 bytes, in about 12 copies.
inline constexpr std::size_t maxPairAttributes = 4096;
/// Each takes about 90 bytes.
inline constexpr std::size_t maxPairExamples = 40'000'000;

struct PairsRankerOptions {
    std::optional<std::size_t> negatives = {}; ///< For each query. Unset: all of its type's other hypernyms.
    bool usesPairs = true;
    bool usesLattice = true;
    bool filtersCandidates = true; ///< Whether only training hypernyms can be answers.
    bool reranks = true;           ///< Whether the best 15 are ordered by their counts, where there are counts.
    bool backsOff = true;          ///< Whether a query without a vector gets the most frequent hypernyms, or none.
};

/// The contribution of one dimension pair to the log-odds.
struct DimensionPair {
    std::size_t ofQuery = 0;
    std::size_t ofHypernym = 0;
    float weight = 0;
};

/// The system of Berend, Makrai and Földiák (2018): a logistic regression for each type of query.
class PairsRanker final : public HypernymRanker {
public:
    /// It trains unless `weights` are given.
    PairsRanker(const RankerSources& sources, TermSources terms, const PairsRankerOptions& options,
                const RankerWeights& weights, const TaskContext& task);

    [[nodiscard]] std::vector<HypernymAnswers> rank(std::span<const HypernymQuery> queries,
                                                    const TaskContext& task) const override;
    [[nodiscard]] RankerWeights getWeights() const override;

    /// The pairs of a query's and a hypernym's dimensions, the strongest first.
    [[nodiscard]] std::vector<DimensionPair> explain(const HypernymQuery& query, const std::string& hypernym) const;
    /// The dimensions of any terms, one row per term.
    [[nodiscard]] SparseMatrix getAttributes(const Lexicon& terms) const {
        return CodedTerms(terms, terms_, {}).attributes;
    }

private:
    struct TypeModel {
        std::vector<std::uint32_t> hypernyms; ///< The type's own, as candidates.
        std::vector<std::uint32_t> answers;
        std::vector<bool> isFrequent; ///< By candidate.
        PaddedMatrix weights;
    };

    [[nodiscard]] PairExamples getExamples(const CodedTerms& queries, std::size_t query,
                                           std::vector<std::uint32_t> candidates, const TypeModel& model) const;
    void train(QueryType type, const CodedTerms& queries, std::uint64_t seed, const TaskContext& task);
    /// The best margins of some queries of one type.
    [[nodiscard]] std::vector<Best> selectBest(const CodedTerms& queries, std::span<const std::size_t> group,
                                               const TypeModel& model, const TaskContext& task) const;
    /// Backs off if there is no `best`.
    [[nodiscard]] HypernymAnswers getAnswers(Ranking best, QueryType type) const;

    TermSources terms_;
    PairsRankerOptions options_;
    TrainingSet training_;
    Lexicon candidates_; ///< The training hypernyms in their order, then any others.
    std::vector<bool> isAllowed_;
    std::optional<PairFeatures> features_;
    std::array<TypeModel, queryTypeNames.size()> models_;
};

/// The `count` pairs of largest weight in what PairsRanker::weights() gives for one type.
std::vector<DimensionPair> findStrongestPairs(const Matrix& weights, std::size_t count);

} // namespace sparselens
