#pragma once

#include "core/fca/stability.h"
#include "core/figure/report.h"
#include "core/steps/lattice/lattice_step.h"

namespace sparselens {

inline constexpr std::size_t maxDrawnConcepts = 10'000;

enum class NodeSize { Equal, Support, Stability };
inline constexpr std::array<std::string_view, 3> nodeSizeNames{"equal", "support", "stability"};

struct DiagramStyle {
    /// Otherwise they are reduced: an attribute is labelled at the highest concepts that have it, an object at the
    /// lowest.
    bool fullLabels = false;
    NodeSize size = NodeSize::Equal; ///< For Stability, the analysis must have it.

    bool operator==(const DiagramStyle&) const = default;
};

/// Laid out, with a node for each concept. Throws LatticeTooLarge beyond maxDrawnConcepts.
OrderDiagram makeLatticeDiagram(const LatticeAnalysis& analysis, const DiagramStyle& style = {},
                                const TaskContext& task = {});
Figure makeDiagramFigure(OrderDiagram diagram);

ResultTable makeImplicationTable(const CaptionedContext& input, std::span<const Implication> implications);

/// The diagram, unless the lattice is too large to draw or was only counted, and the implications if they were listed.
Report makeLatticeReport(const Result& result);

} // namespace sparselens
