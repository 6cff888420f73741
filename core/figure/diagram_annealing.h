#pragma once

#include "core/base/task_context.h"
#include "core/figure/diagram.h"

namespace sparselens {

/// Pairwise incomparable nodes.
struct DiagramLayer {
    std::size_t depth = 0; ///< In half steps from the top.
    std::vector<std::uint32_t> nodes = {};
    std::vector<double> rows = {}; ///< The permitted y coordinates.
};

enum class Annealing {
    Rough, ///< Nodes may pass through each other, and a few may be left short of their slots.
    Fine   ///< Only improves, and takes no node's slot from it.
};

/// Moves nodes within their layers and within `width` around x = 0, for fewer crossings, fewer edges through nodes and
/// labels, and steeper edges. `slots` has the width that each node requires. The iteration count is bounded, so large
/// diagrams change little.
void anneal(OrderDiagram& diagram, const std::vector<DiagramLayer>& layers, const std::vector<double>& slots,
            double width, Annealing kind, const TaskContext& task);

} // namespace sparselens
