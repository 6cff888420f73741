#pragma once

#include "ui/shell/workspace/selection.h"

namespace sparselens {

struct FormalContext;
class Workbench;

// Each opens the Lattice tab, and can be undone.

/// From each word's largest values, as many as give a readable lattice. 0 means the current model.
void showLatticeOfWords(Workbench& workbench, std::vector<std::string> words, ItemId model = 0,
                        std::size_t aboutConcepts = 30);
void showLatticeOfContext(Workbench& workbench, const FormalContext& context);

} // namespace sparselens
