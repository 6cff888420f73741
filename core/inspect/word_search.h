#pragma once

#include "core/data/lexicon.h"

namespace sparselens {

/// Case-insensitive substring search over words, fast enough to run on every keystroke.
class WordSearch {
public:
    explicit WordSearch(const Lexicon& words);

    /// Rows of the words that equal `text`, then of those that start with it, then of those that contain it; each
    /// group in the order of the lexicon. Blanks around the text are ignored, and an empty text finds every word.
    [[nodiscard]] std::vector<std::size_t> find(std::string_view text) const;

private:
    std::string lowered_;             ///< Every word, each followed by a line break.
    std::vector<std::size_t> starts_; ///< Of each word in `lowered_`, and its end.
};

} // namespace sparselens
