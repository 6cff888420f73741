#pragma once

#include "ui/shell/workspace/fit_request.h"
#include "ui/shell/workspace/workspace.h"

namespace sparselens {

/// The plain fit with the settings of a point of a sweep.
FitRequest makeSweepPointRequest(const Item& sweep, std::size_t point);

/// Shows the model at a point of a sweep. It becomes an item of the project on first use.
void openSweptModel(Workspace& workspace, ItemId sweep, std::size_t point);

} // namespace sparselens
