#pragma once

#include "core/hypernym/ranker.h"

namespace sparselens {

/// The kernel among the training queries takes 16 bytes per pair.
inline constexpr std::size_t maxStackedQueries = 20'000;

/// The default ranker. Evidence proposes hypernyms from the answers of similar training queries, and a Reranker,
/// trained on proposals for held-out queries, ranks them. It trains unless `weights` are given.
std::unique_ptr<HypernymRanker> createStackedRanker(const RankerSources& sources, const RankerWeights& weights,
                                                    const TaskContext& task);

} // namespace sparselens
