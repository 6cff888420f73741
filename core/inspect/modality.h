#pragma once

#include "core/inspect/coherence.h"

namespace sparselens {

/// The coherence at or above which a dimension belongs to a view: a third of that reached by the view's top decile of
/// dimensions, since views differ in their range of similarities, and at least 0.05.
double computeModalityThreshold(const Coherence& view);

/// For each dimension of a joint model, the name of the one view that it belongs to; or "both", "all", "neither" or
/// "none"; or several names.
std::vector<std::string> getModalities(std::span<const std::string> names, std::span<const Coherence> views);

} // namespace sparselens
