#pragma once

#include "core/project/item.h"

namespace sparselens {

class Workbench;

/// The default inputs of an evaluation: those of the selected evaluation, a multiple selection, or the visible models.
std::vector<ItemId> getDefaultEvaluationInputs(Workbench& workbench);

} // namespace sparselens
