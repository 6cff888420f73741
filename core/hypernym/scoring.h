#pragma once

#include "core/data/hypernym_task.h"

#include <span>

namespace sparselens {

/// The number of predictions per query that SemEval-2018 Task 9 scores.
inline constexpr std::size_t scoredRanks = 15;

enum class ScoringRule {
    Of2018, ///< A rank past the number of gold terms is never a hit. The published tables use it.
    Of2019
};
inline constexpr std::array<std::string_view, 2> scoringRuleNames{"2018", "2019"};

struct HypernymScores {
    double map = 0; ///< The mean of P@1 to P@15, which is not textbook average precision.
    double mrr = 0;
    std::array<double, scoredRanks> precision{}; ///< P@k at k - 1: the hits so far over min(k, gold terms).
};

/// The organisers' scorer. Requires equally many predicted and gold lists, and no empty gold list.
HypernymScores scoreHypernyms(std::span<const TermList> gold, std::span<const TermList> predictions, ScoringRule rule);

} // namespace sparselens
