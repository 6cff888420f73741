#pragma once

#include "core/data/normalization.h"

namespace sparselens {

/// A word or phrase as it relates to a lexicon.
struct Term {
    Term(std::string_view text, const Lexicon& words);

    std::string key;                    ///< In lower case, with one space between tokens.
    std::vector<std::string> tokens;    ///< In lower case; at least one. A hyphenated word that has no row is split.
    std::vector<std::size_t> rows;      ///< The term's own row, also if spelt with underscores, or else its tokens'.
    std::optional<std::size_t> headRow; ///< The last token's.
    bool hasOwnRow = false;

    [[nodiscard]] bool isKnown() const { return !rows.empty(); }
};

std::vector<Term> getTerms(const Lexicon& texts, const Lexicon& words);

/// The weighted mean of the normalised `rows`, where the last has `lastWeight` and the others 1. Zeros if none.
void composeRows(const Embedding& vectors, std::span<const std::size_t> rows, const Normalizer& normalizer,
                 float lastWeight, std::span<float> out);

} // namespace sparselens
