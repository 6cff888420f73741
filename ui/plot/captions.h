#pragma once

#include "ui/plot/panel.h"

namespace sparselens {

// Each draws within `availableSpace`, from its top left, and returns the height that it takes.

/// In bold, on one line.
int drawTitle(const PlotPanel& panel, const std::string& title, QRect availableSpace);
/// The named layers of all panels, each once, in as many lines as they need.
int drawLegend(std::span<const std::unique_ptr<PlotPanel>> panels, QRect availableSpace);

/// The height of a title.
int getTitleHeight(const std::string& title, const FigureStyle& style);

} // namespace sparselens
