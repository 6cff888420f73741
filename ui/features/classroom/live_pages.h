#pragma once

#include "ui/shell/window/workbench.h"

namespace sparselens {

// Pages that refit the current dense vectors. They fit nothing while they are hidden.

/// A slider for lambda.
QWidget* makeLambdaPage(Workbench& workbench);
/// A fit, one iteration at a time.
QWidget* makeIterationsPage(Workbench& workbench);

} // namespace sparselens
