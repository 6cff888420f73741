#pragma once

#include "core/figure/figure.h"
#include "ui/plot/figure_style.h"

#include <QRect>

#include <functional>

class QCPAxis;
class QCPAxisRect;
class QCustomPlot;
class QPainter;

namespace sparselens {

/// Text prepared for rendering: on one line, and without the control characters that SVG forbids.
QString labelText(std::string_view text);

/// The element under the pointer.
struct Spot {
    QString text;
    Link link = {};
    QRectF area = {}; ///< In pixels, to be marked.
};

struct LegendEntry {
    enum class Mark { Box, Line, Dashes, Dot };

    std::string name;
    QColor colour;
    Mark mark = Mark::Box;

    bool operator==(const LegendEntry&) const = default;
};

/// One pair of axes, on which layers draw. Its geometry and scales are final only after all layers are added.
class PlotPanel {
public:
    using Painting = std::function<void(QPainter&)>;

    PlotPanel(QCustomPlot& owner, const Figure& described, FigureStyle figureStyle);

    /// Calls `painting` whenever the plot is painted, clipped to the axes if `clipped`.
    void paint(Painting painting, bool clipped = true) const;
    /// Widens the axes' automatic bounds to a point that no plottable holds.
    void include(double atX, double atY);
    [[nodiscard]] QPointF getPixel(double atX, double atY) const;
    [[nodiscard]] QPointF getCoordinates(QPointF pixel) const;
    /// Between the axes, in pixels.
    [[nodiscard]] QRect getArea() const;

    QCustomPlot& plot;
    const Figure& figure;
    FigureStyle style;
    QCPAxisRect* rect;
    QCPAxis* x;
    QCPAxis* y;
    std::optional<std::pair<QPointF, QPointF>> included; ///< The minimum and maximum.
    std::vector<LegendEntry> legend;                     ///< Those without a name are left out.
    std::vector<std::function<std::optional<Spot>(QPointF pixel)>> probes;
    const Heatmap* heatmap = nullptr;
    bool hasPoints = false;
    std::vector<QRectF> labelledPositions;  ///< During painting: the rectangles of labelled points and their labels.
    std::function<int(int)> heightForWidth; ///< Set by a layer that constrains the aspect ratio.
    int spaceOnRight = 0;                   ///< For what a layer paints beside the axes.
};

} // namespace sparselens
