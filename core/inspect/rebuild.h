#pragma once

#include "core/data/model.h"
#include "core/inspect/ranking.h"

namespace sparselens {

/// The incremental reconstruction of a word's vector from its dimensions, largest first.
struct WordReconstruction {
    struct Stage {
        Scored dimension; ///< The last that was added.
        std::vector<float> sum;
        float cosine = 0;    ///< Of the sum with the target.
        std::string nearest; ///< The words nearest to the sum, e.g. "dog, cat".
    };

    std::vector<float> target; ///< Normalised as in the fit.
    std::vector<Stage> stages;
};

/// `dense` must be the vectors of that view. Nothing if they or the model lack the word.
std::optional<WordReconstruction> reconstructWord(const Model& model, std::size_t view, const Embedding& dense,
                                                  std::string_view word, const TaskContext& task = {});

} // namespace sparselens
