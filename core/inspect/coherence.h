#pragma once

#include "core/base/task_context.h"
#include "core/data/normalization.h"
#include "core/inspect/ranking.h"

#include <optional>

namespace sparselens {

inline constexpr std::size_t coherenceWords = 10;
/// The number of top words from which a joint model's view takes those that it has.
inline constexpr std::size_t coherenceCandidates = 50;

/// One value per dimension; unset where the view has fewer than two of its words.
using Coherence = std::vector<std::optional<double>>;

/// The coherence of each dimension's top words in `view`: the mean cosine among the first ten that the view has, minus
/// the mean cosine among all of `words` that it has, which is the expected value for random words. `top` ranks rows of
/// `words`.
Coherence computeViewCoherence(const Embedding& view, const Normalizer& normalizer, const Lexicon& words,
                               std::span<const Ranking> top, const TaskContext& task = {});

} // namespace sparselens
