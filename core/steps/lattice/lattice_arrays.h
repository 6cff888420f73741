#pragma once

// How contexts and lattices are laid out in a result's arrays. Projects keep them, so the names must not change.

#include "core/steps/lattice/lattice_step.h"

namespace sparselens {

ContextReport storeContext(Result& result, FormalContext context);
bool containsContext(const Result& result);
FormalContext readStoredContext(const Result& result);

/// getLatticeAnalysis() reads it back.
LatticeReport storeAnalysis(Result& result, LatticeAnalysis analysis);

} // namespace sparselens
