#pragma once

#include "ui/plot/panel.h"

namespace sparselens {

// Each adds one layer to a panel: plottables on its axes, or a painting, with legend entries and probes.
// The layer and the panel outlive whatever is added, so paintings and probes may refer to both.

void drawLayer(PlotPanel& panel, const Bars& layer);
void drawLayer(PlotPanel& panel, const Curve& layer);
void drawLayer(PlotPanel& panel, const Scatter& layer);
void drawLayer(PlotPanel& panel, const Guides& layer);
void drawLayer(PlotPanel& panel, const Bands& layer);
void drawLayer(PlotPanel& panel, const Dendrogram& layer);
void drawLayer(PlotPanel& panel, const Heatmap& layer);
void drawLayer(PlotPanel& panel, const OrderDiagram& layer);

/// Fills a panel with the colours of a scale, from the bottom up.
void drawColourBar(PlotPanel& panel, const ColourScale& scale);

} // namespace sparselens
