#pragma once

#include "ui/shell/window/workbench.h"

class QPalette;

namespace sparselens {

/// An item's inputs, files, settings and result, as markup. A link is an item's id, or "locate".
QString formatItemProperties(Workbench& workbench, const Item& item, const QPalette& palette);

} // namespace sparselens
