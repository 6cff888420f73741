#pragma once

// Pairs the RDMs of an array file with the file's label lists.

#include "core/data/lexicon.h"
#include "core/io/arrays/array_file.h"

namespace sparselens {

/// An array that holds one RDM or a stack of them.
struct RdmArray {
    std::string name;
    std::size_t itemCount = 0;
    std::size_t rdmCount = 1;
    bool isSelected = true; ///< An unselected array only keeps its label lists from being paired with other arrays.
};

/// The labels of each RDM of the selected arrays, in order. An RDM takes the list in its innermost struct, cell or
/// group; where that holds several RDMs, the list with its identifier (`words_ann` for `rdm_ann`, `words{2}` for
/// `rdms{2}`), or else a shared one. `specifiedLabels`, which may be null, replace a list that is missing or has no
/// word in common with them. Throws Error if an RDM has no labels or the pairing is ambiguous.
std::vector<std::shared_ptr<const Lexicon>> pairRdmLabels(ArrayFile& file, std::span<const RdmArray> arrays,
                                                          const std::shared_ptr<const Lexicon>& specifiedLabels);

/// Whether a label list of `firstSize` strings and one of `secondSize` strings have a label in common.
bool haveCommonLabel(ArrayFile& file, std::size_t firstSize, std::size_t secondSize);

} // namespace sparselens
