#include "core/hypernym/scoring.h"

#include "core/base/text.h"

#include <algorithm>

namespace sparselens {
namespace {

TermList listDistinctLowerCase(std::span<const std::string> terms) {
    TermList distinct;
    for (const std::string& term : terms) {
        if (std::string lower = toLowerCase(term); std::ranges::find(distinct, lower) == distinct.end())
            distinct.push_back(std::move(lower));
    }
    return distinct;
}

} // namespace

HypernymScores scoreHypernyms(std::span<const TermList> gold, std::span<const TermList> predictions, ScoringRule rule) {
    HypernymScores scores;
    const auto queries = double(gold.size());
    for (std::size_t query = 0; query < gold.size(); ++query) {
        const TermList right = listDistinctLowerCase(gold[query]);
        TermList ranked = listDistinctLowerCase(
            std::span(predictions[query]).first(std::min(predictions[query].size(), scoredRanks)));
        if (rule == ScoringRule::Of2018)
            ranked.resize(std::min(ranked.size(), right.size()));
        double hits = 0;
        for (std::size_t rank = 1; rank <= scoredRanks; ++rank) {
            if (rank <= ranked.size() && std::ranges::find(right, ranked[rank - 1]) != right.end() && ++hits == 1)
                scores.mrr += 1 / double(rank) / queries;
            const double fraction = hits / double(std::min(rank, right.size())) / queries;
            scores.precision[rank - 1] += fraction;
            scores.map += fraction / scoredRanks;
        }
    }
    return scores;
}

} // namespace sparselens
