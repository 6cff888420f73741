#pragma once

#include "core/hypernym/query_kernel.h"
#include "core/hypernym/ranker.h"
#include "core/hypernym/training_set.h"
#include "core/numeric/blas.h"

namespace sparselens {

inline constexpr std::size_t evidenceFeatures = 24;

/// A candidate hypernym with its features. The first feature is the kernel ridge regression's estimate.
struct Proposal {
    std::string term;
    std::array<float, evidenceFeatures> features;
};

/// The training pairs with their terms' vectors.
struct TrainingPairs {
    explicit TrainingPairs(const RankerSources& sources);
    TrainingPairs(const TrainingPairs&) = delete;
    TrainingPairs& operator=(const TrainingPairs&) = delete;
    ~TrainingPairs() = default;

    std::optional<Lexicon> vocabulary;
    TrainingSet training;
    TermDirections directions;
    QueryKernel kernel;
    std::vector<Term> hypernyms;
    PaddedMatrix hypernymDirections; ///< A column each.
    std::vector<bool> isAllowed;     ///< By the vocabulary.
};

/// Generates candidate hypernyms from the gold answers of a subset of the training queries.
class Evidence {
public:
    /// `among` is the kernel among all training queries.
    Evidence(const TrainingPairs& trainingPairs, const PaddedMatrix& among, std::vector<std::size_t> trainingQueries);

    /// A few dozen per query: the hypernyms of similar training queries, the ancestors of hypernyms that the query
    /// contains or resembles, and the query's own subphrases.
    [[nodiscard]] std::vector<std::vector<Proposal>> propose(std::span<const HypernymQuery> queries,
                                                             const TaskContext& task) const;

private:
    struct Case;
    struct Votes;

    [[nodiscard]] std::vector<Votes> computeVotes(const Case& requested) const;
    [[nodiscard]] std::vector<Proposal> generateProposals(const Case& requested) const;

    const TrainingPairs& trainingPairs_;
    std::vector<std::size_t> trainingQueries_;
    Cholesky ridge_;
    std::vector<float> counts_; ///< The number of those training queries that have each hypernym.
};

} // namespace sparselens
