#pragma once

#include "core/figure/diagram.h"
#include "ui/plot/figure_style.h"

#include <QRectF>

class QPainter;

namespace sparselens {

/// A node's highlight state while there is a selection.
enum class NodeMark : std::uint8_t { Dimmed, Related, Selected, Meet, Join };

/// The transform from diagram to device coordinates.
struct DiagramFrame {
    QPointF origin;   ///< The pixel of the point (0, 0).
    double scale = 1; ///< Pixels per em.

    /// Centres the whole diagram in `area`, at a scale of at most `largestScale`.
    static DiagramFrame fitFrame(const DiagramBox& bounds, const QRectF& area, double largestScale);

    [[nodiscard]] QPointF getPixel(double x, double y) const { return origin + scale * QPointF(x, y); }
    [[nodiscard]] QRectF getPixels(const DiagramBox& box) const {
        return {getPixel(box.left, box.top), getPixel(box.right, box.bottom)};
    }
    [[nodiscard]] QPointF mapToDiagram(QPointF pixel) const { return (pixel - origin) / scale; }
};

struct DiagramPainting {
    DiagramFrame frame;
    QRectF visible;                   ///< In pixels. Anything outside it is skipped.
    std::vector<NodeMark> marks = {}; ///< None, or one for each node.
    double minTextPixels = 0;         ///< Smaller labels are left out.
};

/// For the screen and for paper, on any thread.
void paintDiagram(QPainter& painter, const OrderDiagram& diagram, const FigureStyle& style,
                  const DiagramPainting& painting);

} // namespace sparselens
