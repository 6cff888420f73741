#pragma once

#include "core/data/word_pairs.h"
#include "core/eval/bootstrap.h"
#include "core/eval/candidate.h"

namespace sparselens {

struct SimilarityOptions {
    std::size_t resamples = 2000;
    std::uint64_t seed = 0;
};

struct SimilarityScores {
    std::vector<std::size_t> used;            ///< The pairs that every candidate covers.
    std::vector<std::vector<double>> cosines; ///< By candidate, for each used pair.
    std::vector<Resampled> spearman;          ///< By candidate. Pairs are resampled.
    std::vector<std::size_t> ownCoverage;     ///< How many pairs each candidate covers by itself.
    std::vector<Warning> warnings;
};

/// Spearman's rho between cosines and ratings. A pair with a vector of zeros has the cosine 0, and is counted.
SimilarityScores scoreSimilarity(std::span<const Candidate> candidates, const WordPairs& pairs,
                                 const SimilarityOptions& options, const TaskContext& task = {});

} // namespace sparselens
