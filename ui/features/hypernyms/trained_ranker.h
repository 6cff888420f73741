#pragma once

#include "core/hypernym/pairs_ranker.h"
#include "core/steps/hypernyms/hypernym_step.h"
#include "ui/shell/workspace/space.h"

namespace sparselens {

/// A ranker of the project, which any thread may query.
struct TrainedRanker {
    /// It blocks on disk I/O.
    TrainedRanker(Project& project, const Item& item, const TaskContext& task);

    /// Null unless it is the poster's system.
    [[nodiscard]] const PairsRanker* getPairsRanker() const { return dynamic_cast<const PairsRanker*>(ranker.get()); }

    ResultPtr result;
    StoredHypernyms stored;
    std::unique_ptr<HypernymRanker> ranker;
    EmbeddingPtr vectors;
    SpacePtr codes; ///< The space whose dimensions the pairs refer to; null without pairs().
};

using TrainedRankerPtr = std::shared_ptr<const TrainedRanker>;

} // namespace sparselens
