#pragma once

#include "core/base/task_context.h"
#include "core/figure/diagram.h"

namespace sparselens {

/// Assigns the nodes to layers so that every edge points down, no two nodes or labels overlap, and few edges cross.
/// Layers too wide for a page take several rows. The layout is deterministic.
void layOut(OrderDiagram& diagram, const TaskContext& task = {});

} // namespace sparselens
