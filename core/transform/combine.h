#pragma once

#include "core/base/task_context.h"
#include "core/data/normalization.h"

namespace sparselens {

struct SourceSpace {
    EmbeddingPtr vectors;
    std::string name; ///< For messages.
    Normalization normalization = Normalization::None;
    double weight = 1;
};

/// The words that every space has, exactly or in lower case, in the first one's order.
struct SharedWords {
    Lexicon words;
    std::vector<std::vector<std::size_t>> rows; ///< For each space, the row of each word.
    std::vector<Lexicon> lost;                  ///< For each space, its words that are not shared.
};

/// Throws Error, showing some words of each space, if none is shared.
SharedWords findSharedWords(std::span<const SourceSpace> spaces);

/// The concatenation of each word's vectors, each normalised and then multiplied by its weight. The result is sparse if
/// all spaces are, and none is normalised.
Embedding concatenateSpaces(std::span<const SourceSpace> spaces, const SharedWords& shared,
                            const TaskContext& task = {});

/// For each space, its fraction of the sum of squares of a concatenation.
std::vector<double> computeVarianceFractions(std::span<const SourceSpace> spaces, const Embedding& joined);

} // namespace sparselens
