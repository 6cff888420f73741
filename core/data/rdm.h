#pragma once

#include "core/data/lexicon.h"

#include <memory>

namespace sparselens {

/// The number of unordered pairs for an item count.
constexpr std::size_t countItemPairs(std::size_t items) {
    return items * (items - 1) / 2;
}

/// The index of a pair of different items in an upper triangle that is stored row by row, as SciPy does.
constexpr std::size_t getPairIndex(std::size_t items, std::size_t i, std::size_t j) {
    return i > j ? getPairIndex(items, j, i) : i * (2 * items - i - 1) / 2 + j - i - 1;
}

/// Larger RDMs are rejected: they would take more than 400 MB.
inline constexpr std::size_t maxRdmItems = 10'000;

/// A representational dissimilarity matrix.
struct Rdm {
    std::string name;
    std::string group; ///< Participants of one group, such as "fMRI", are averaged together.
    std::shared_ptr<const Lexicon> items;
    std::vector<double> distances; ///< By getPairIndex(). NaN where a value is missing.

    [[nodiscard]] double getDistance(std::size_t i, std::size_t j) const {
        return i == j ? 0 : distances[getPairIndex(items->size(), i, j)];
    }
};

} // namespace sparselens
