#pragma once

#include "core/base/task_context.h"
#include "core/data/hypernym_task.h"
#include "core/hypernym/terms.h"
#include "core/numeric/padded.h"

namespace sparselens {

/// Terms as unit vectors: mean-centred, composed and normalised. An unknown term gets zeros.
class TermDirections {
public:
    explicit TermDirections(EmbeddingPtr vectors);

    [[nodiscard]] const Lexicon& getWords() const { return vectors_->words(); }
    /// One row per term. A phrase weights its last token more.
    [[nodiscard]] PaddedMatrix compute(std::span<const Term> terms) const;
    [[nodiscard]] PaddedMatrix computeForHeads(std::span<const Term> terms) const;

private:
    EmbeddingPtr vectors_;
    Normalizer centring_;
};

/// The cosine between sets of strings, each string weighted by its rarity among the training sets if requested.
class StringSetCosine {
public:
    StringSetCosine(std::span<const TermList> training, bool favoursRare);

    /// Adds `factor` times the cosine with each training set.
    void addTo(const TermList& strings, float factor, std::span<float> out) const;

private:
    Lexicon strings_;
    SparseMatrix setsByString_;
    std::vector<float> weights_;
    float unseenWeight_ = 1;
};

struct QuerySimilarities {
    std::vector<Term> terms;
    PaddedMatrix directions;
    PaddedMatrix cosines; ///< Queries x training queries.
    PaddedMatrix kernel;  ///< Likewise. Positive semi-definite among the training queries.
};

/// Query similarity by meaning, head word, spelling, suffix, form and type. Spelling is informative even for a term
/// without a vector, as in "neuritis".
class QueryKernel {
public:
    QueryKernel(const TermDirections& directions, std::span<const HypernymQuery> training);

    [[nodiscard]] QuerySimilarities compare(std::span<const HypernymQuery> queries, const TaskContext& task) const;

private:
    const TermDirections& directions_;
    std::vector<QueryType> types_;
    std::vector<Term> terms_;
    PaddedMatrix wholes_; ///< A column for each training query.
    PaddedMatrix heads_;  ///< Likewise.
    StringSetCosine spelling_;
    StringSetCosine ending_;
    StringSetCosine form_;
};

} // namespace sparselens
