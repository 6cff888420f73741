#pragma once

#include "core/base/task_context.h"
#include "core/data/embedding.h"
#include "core/data/hypernym_task.h"

#include <map>

namespace sparselens {

struct HypernymAnswer {
    std::string term;
    float probability = 0; ///< Uncalibrated: it also depends on the number of negatives in training.
};

/// The best first, and at most scoredRanks.
using HypernymAnswers = std::vector<HypernymAnswer>;

/// A ranker's inputs.
struct RankerSources {
    EmbeddingPtr vectors;
    HypernymTask training;
    std::optional<Lexicon> vocabulary = {}; ///< If set, no other term is an answer.
    std::uint64_t seed = 0;
};

/// Trained weights, by name. With the same sources and options they restore the ranker without training.
using RankerWeights = std::map<std::string, Matrix>;

/// Immutable, and therefore thread-safe.
class HypernymRanker {
public:
    virtual ~HypernymRanker() = default;
    [[nodiscard]] virtual std::vector<HypernymAnswers> rank(std::span<const HypernymQuery> queries,
                                                            const TaskContext& task) const = 0;
    [[nodiscard]] virtual RankerWeights getWeights() const = 0;
};

} // namespace sparselens
