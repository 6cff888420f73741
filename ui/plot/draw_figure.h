#pragma once

#include "ui/plot/panel.h"

namespace sparselens {

/// A figure laid out in a plot. It and the figure must stay alive while the plot displays them.
struct Drawing {
    std::vector<std::unique_ptr<PlotPanel>> panels; ///< The figure's, in order.
    std::vector<std::unique_ptr<PlotPanel>> colourBars;
    QSize size;
};

/// Replaces the contents of `plot` with the figure, laid out for `size`. Screen and export both use it. With a height
/// of 0, it takes the height that it needs. Titles leave `corner` pixels free at the top right.
Drawing drawFigure(QCustomPlot& plot, const Figure& figure, const FigureStyle& style, QSize size, int corner = 0);

} // namespace sparselens
