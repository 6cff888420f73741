#include "core/eval/similarity.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sparselens {
namespace {

std::vector<std::size_t> findCoveredPairs(std::span<const Candidate> candidates, const WordPairs& pairs) {
    std::vector<std::size_t> covered;
    std::ranges::set_intersection(findCoveredIndices(candidates, pairs.first),
                                  findCoveredIndices(candidates, pairs.second), std::back_inserter(covered));
    return covered;
}

std::vector<double> computeCosines(const Candidate& candidate, const WordPairs& pairs, SimilarityScores& scores) {
    DoubleMatrix first = selectNormalizedVectors(candidate, pairs.first, scores.used);
    DoubleMatrix second = selectNormalizedVectors(candidate, pairs.second, scores.used);
    std::vector<double> cosines;
    std::size_t empty = 0;
    for (std::size_t i = 0; i < first.rows; ++i) {
        const bool firstHasLength = scaleToUnit(first.getRow(i));
        empty += !scaleToUnit(second.getRow(i)) || !firstHasLength;
        // Rounding lets equal cosines, such as the 1 of codes with one shared dimension, tie as they should.
        cosines.push_back(std::round(computeDot(first.getRow(i), second.getRow(i)) * 1e12) / 1e12);
    }
    if (empty > 0) {
        scores.warnings.push_back({{},
                                   fmt::format("{} has a vector of zeros in {} of {}; their cosine counts as 0",
                                               candidate.name, formatCount(empty, "pair"), pairs.name)});
    }
    return cosines;
}

} // namespace

SimilarityScores scoreSimilarity(std::span<const Candidate> candidates, const WordPairs& pairs,
                                 const SimilarityOptions& options, const TaskContext& task) {
    SimilarityScores scores;
    scores.used = findCoveredPairs(candidates, pairs);
    checkCoverage(scores.used.size(), 3, "pair", pairs.name, pairs.first, candidates);

    std::vector<double> ratings;
    for (const std::size_t pair : scores.used)
        ratings.push_back(pairs.ratings[pair]);
    const SortedValues human(ratings);
    if (human.isConstant())
        throw Error(pairs.name, "every covered pair has the same rating, so the correlation is undefined; check "
                                "which column holds the ratings");

    std::vector<SortedValues> models;
    for (const Candidate& candidate : candidates) {
        scores.ownCoverage.push_back(findCoveredPairs({&candidate, 1}, pairs).size());
        if (models.emplace_back(scores.cosines.emplace_back(computeCosines(candidate, pairs, scores))).isConstant()) {
            throw Error(candidate.name,
                        fmt::format("it gives every pair of {} the same cosine, so the correlation is undefined; "
                                    "check its vectors or, if they are codes, fit with a smaller lambda",
                                    pairs.name));
        }
    }
    const auto getCounts = [&](std::size_t draw) { return drawResampleCounts(ratings.size(), options.seed, draw); };
    scores.spearman = bootstrapSpearman({&human, 1}, models, options.resamples, getCounts, task).front();
    return scores;
}

} // namespace sparselens
