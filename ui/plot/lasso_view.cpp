#include "ui/plot/lasso_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace sparselens {

bool LassoView::isDrawing() const {
    const QSizeF size = lasso_.boundingRect().size();
    return size.width() + size.height() > QApplication::startDragDistance();
}

std::vector<Link> LassoView::linksInside() const {
    const PlotPanel& panel = *getDrawing().panels.front();
    std::vector<Link> links;
    for (const Layer& layer : getFigure().layers) {
        const auto* scatter = std::get_if<Scatter>(&layer);
        for (const Point& point : scatter ? std::span(scatter->points) : std::span<const Point>()) {
            if (lasso_.containsPoint(panel.getPixel(point.x, point.y), Qt::WindingFill))
                links.push_back(point.link);
        }
    }
    return links;
}

bool LassoView::eventFilter(QObject* watched, QEvent* event) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (!mouse || getDrawing().panels.empty())
        return FigureView::eventFilter(watched, event);
    if (event->type() == QEvent::MouseButtonRelease && mouse->button() == Qt::LeftButton) {
        const bool wasDrawing = isDrawing();
        const std::vector<Link> links = wasDrawing ? linksInside() : std::vector<Link>();
        lasso_.clear();
        redrawMarks();
        if (wasDrawing)
            emit encircled(links, mouse->modifiers().testFlag(Qt::ShiftModifier));
        return wasDrawing || FigureView::eventFilter(watched, event);
    }
    if (!mouse->buttons().testFlag(Qt::LeftButton))
        return FigureView::eventFilter(watched, event);
    lasso_.append(mouse->position());
    redrawMarks();
    return true;
}

void LassoView::paintMarks(QPainter& painter) const {
    if (!isDrawing())
        return FigureView::paintMarks(painter);
    QColor colour = palette().color(QPalette::Active, QPalette::Highlight);
    painter.setPen(QPen(colour, 1.5));
    colour.setAlpha(40);
    painter.setBrush(colour);
    painter.drawPolygon(lasso_, Qt::WindingFill);
}

} // namespace sparselens
