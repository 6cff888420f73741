#pragma once

#include "ui/shell/window/workbench.h"

namespace sparselens {

/// Shows the content if the loader has its space, and returns true. Otherwise it displays the error, such as a missing
/// file or no model yet, and buttons to resolve it.
bool showSpaceState(EmptyState& state, Workbench& workbench, const SpaceLoader& loader);

/// The same for a view that needs any vectors at all.
bool showProjectState(EmptyState& state, Workbench& workbench);

} // namespace sparselens
