#pragma once

#include "core/data/row_info.h"

#include <algorithm>

namespace sparselens {

/// Which words an alignment of several lexicons includes.
enum class Coverage {
    Shared, ///< The intersection.
    Union   ///< The union.
};

struct Alignment {
    static constexpr std::uint32_t absent = UINT32_MAX;

    Lexicon words;                                ///< In the first lexicon's order, then in the second's, and so on.
    std::vector<std::vector<std::uint32_t>> rows; ///< For each lexicon, the row of each word, or `absent`.
};

/// Each word of each lexicon is looked up in the others exactly, then in lower case. "dog" gets no row of its own if
/// "Dog" already covers all its rows. The order of the lexicons affects only the order of the words. Throws Error,
/// listing sample words under each of the `names`, if no two lexicons share a covered word.
Alignment alignLexicons(std::span<const Lexicon* const> lexicons, std::span<const std::string> names,
                        Coverage coverage);

/// Whether the lexicons are equal. alignLexicons() then pairs their rows by position, so labels may repeat.
bool areLexiconsEqual(std::span<const Lexicon* const> lexicons);

/// The rows named `labels`, with the metadata of every source. `sourceRows[s]` has the row of each label in source s,
/// or Alignment::absent.
template <class Index>
RowInfo mergeRowInfo(Lexicon labels, std::span<const RowInfo* const> sources,
                     const std::vector<std::vector<Index>>& sourceRows) {
    RowInfo merged{std::move(labels), {}, sources.front()->labelHeading};
    for (std::size_t s = 0; s < sources.size(); ++s) {
        if (sources[s]->columns.empty())
            continue;
        std::vector<std::size_t> rows(sourceRows[s].begin(), sourceRows[s].end());
        std::ranges::replace(rows, Alignment::absent, absentRow);
        merged.addColumns(*sources[s], rows);
    }
    return merged;
}

} // namespace sparselens
