#pragma once

#include "core/base/task_context.h"
#include "core/data/embedding.h"

namespace sparselens {

/// Six words, of which five are the top words of one dimension.
struct QuizQuestion {
    bool isSparse = false;
    std::size_t dimension = 0;
    std::vector<std::string> words; ///< Shuffled, as valid UTF-8.
    std::size_t intruder = 0;       ///< The intruder's index in `words`.
};

/// Up to `each` questions per space, equally many for both, in random order. No dimension is used twice.
std::vector<QuizQuestion> createIntrusionQuiz(const Embedding& dense, const Embedding& sparse, std::size_t each,
                                              std::uint64_t seed, const TaskContext& task = {});

} // namespace sparselens
