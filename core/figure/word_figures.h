#pragma once

#include "core/base/task_context.h"
#include "core/data/embedding.h"
#include "core/figure/figure.h"

#include <array>

namespace sparselens {

// Figures of some words in one space. `names` has a name for each dimension. Words that the space lacks are an Error,
// unless a function says otherwise.

inline constexpr std::size_t maxHeatmapWords = 5000;
inline constexpr std::size_t maxMappedWords = 20'000;

struct NotedFigure {
    Figure figure;
    std::string note = {}; ///< Describes what is displayed and what was excluded.
};

/// The rows of those words that the lexicon has, each once, with a `note` on the others. Throws Error for none, or for
/// more than `maximum` words.
std::vector<std::size_t> findListedRows(const Lexicon& lexicon, std::span<const std::string> words, std::size_t maximum,
                                        std::string& note);

/// The words, in their order, by the `count` dimensions in which they are largest. Dimensions are ordered by their top
/// word. Words that the space lacks are excluded and listed in the note.
NotedFigure makeWordHeatmap(const Embedding& vectors, std::span<const std::string> words,
                            std::span<const std::string> names, std::size_t count);

/// Both words' largest dimensions, from the most typical of the first to the most typical of the second.
Figure makeWordPairFigure(const Embedding& vectors, const std::string& first, const std::string& second,
                          std::span<const std::string> names);

struct MapAxis {
    bool isComponent = true; ///< A principal component of the mapped words' unit vectors, or else a dimension.
    std::size_t index = 0;
};

/// Reads "12" or "pc1". Throws Error for anything else.
MapAxis parseMapAxis(std::string_view text);

struct WordMap {
    Axis x;
    Axis y;
    std::vector<Point> points; ///< Each linked to its word.
    std::string note;
};

/// A point for each of `words` that the space has. Without any, for `count` words: the largest on the axes that are
/// dimensions, or else the first.
WordMap mapWords(const EmbeddingPtr& vectors, std::span<const std::string> words, std::size_t count,
                 std::array<MapAxis, 2> axes, std::span<const std::string> names, const TaskContext& task = {});

/// Labels one word in each region of the plane, and highlights the `selected` words.
Figure makeWordMapFigure(const WordMap& map, std::span<const std::string> selected = {});

} // namespace sparselens
