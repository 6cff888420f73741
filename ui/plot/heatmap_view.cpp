#include "ui/plot/heatmap_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace sparselens {
namespace {

constexpr double zoomStep = 1.3;
constexpr double minCells = 3;

} // namespace

HeatmapView::HeatmapView(const QString& accessibleName) : FigureView(accessibleName) {}

void HeatmapView::showHeatmaps(Figure figure) {
    const QRectF before = getViewport();
    const bool isSame =
        std::ranges::equal(getPanels(figure).front().x.categories, getPanels(this->getFigure()).front().x.categories,
                           {}, &Category::label, &Category::label);
    marked_ = pointed_ = std::nullopt;
    setFigure(std::move(figure));
    if (isSame && before.width() < getCellCount())
        setSight(before.topLeft(), before.width());
}

QRectF HeatmapView::getViewport() const {
    const Figure& panel = getPanels(getFigure()).front();
    const double side = panel.x.from ? *panel.x.to - *panel.x.from : getCellCount();
    return {panel.x.from.value_or(-0.5), panel.y.from.value_or(-0.5), side, side};
}

void HeatmapView::setSight(QPointF corner, double side) {
    const auto bound = [&](Axis& axis, double from) {
        axis.from = std::clamp(from, -0.5, std::max(-0.5, getCellCount() - 0.5 - side));
        axis.to = *axis.from + side;
    };
    Figure& whole = getEditableFigure();
    for (Figure& panel : whole.panels.empty() ? std::span(&whole, 1) : whole.panels) {
        bound(panel.x, corner.x());
        bound(panel.y, corner.y());
    }
    redraw();
}

void HeatmapView::zoom(double factor, QPointF around) {
    const QRectF before = getViewport();
    const double side = std::min(std::max(before.width() / factor, minCells), double(getCellCount()));
    setSight(around - (around - before.topLeft()) * side / before.width(), side);
}

void HeatmapView::markCell(std::optional<QPoint> cell) {
    marked_ = cell;
    if (const QRectF seen = getViewport(); cell && !seen.contains(*cell))
        setSight(seen.topLeft() + *cell - seen.center(), seen.width());
    redrawMarks();
}

std::optional<QPoint> HeatmapView::findCellAt(QPointF position) const {
    const PlotPanel* panel = findPanelAt(position);
    const QPoint cell = panel ? panel->getCoordinates(position).toPoint() : QPoint(-1, -1);
    return QRect(0, 0, getCellCount(), getCellCount()).contains(cell) ? std::optional(cell) : std::nullopt;
}

void HeatmapView::paintMarks(QPainter& painter) const {
    painter.setBrush(Qt::NoBrush);
    for (const auto& panel : getDrawing().panels) {
        painter.setClipRect(panel->getArea());
        const auto metadata = [&](QPoint cell, const QColor& colour) {
            QRectF area(panel->getPixel(cell.x() - 0.5, cell.y() - 0.5),
                        panel->getPixel(cell.x() + 0.5, cell.y() + 0.5));
            const double growth = std::max(1.0, 3 - area.width() / 2);
            area.adjust(-growth, -growth, growth, growth);
            const QRectF all = panel->getArea();
            const QList<QRectF> shapes = cell.x() != cell.y()
                                             ? QList{area}
                                             : QList{QRectF(all.left(), area.top(), all.width(), area.height()),
                                                     QRectF(area.left(), all.top(), area.width(), all.height())};
            // On white, so that it is visible on any colour.
            for (const QPen& pen : {QPen(Qt::white, 3), QPen(colour, 1.4)}) {
                painter.setPen(pen);
                painter.drawRects(shapes);
            }
        };
        if (marked_)
            metadata(*marked_, Qt::red);
        if (pointed_)
            metadata(*pointed_, Qt::black);
    }
}

bool HeatmapView::handleMouse(const QMouseEvent& event) {
    const QPointF at = event.position();
    const PlotPanel& first = *getDrawing().panels.front();
    if (event.type() == QEvent::MouseMove && event.buttons().testFlag(Qt::LeftButton)) {
        isDragging_ |= (at - pressedAt_).manhattanLength() > QApplication::startDragDistance();
        if (isDragging_)
            setSight(pressedCorner_ - (at - pressedAt_) * getViewport().width() / first.getArea().width(),
                     getViewport().width());
    } else if (event.type() == QEvent::MouseMove) {
        pointed_ = findCellAt(at);
        if (pointed_)
            emit cellHovered(*pointed_);
        // FigureView handles the tooltip.
        return false;
    } else if (event.button() != Qt::LeftButton) {
        return false;
    } else if (event.type() == QEvent::MouseButtonPress) {
        pressedAt_ = at;
        pressedCorner_ = getViewport().topLeft();
        isDragging_ = false;
    } else if (event.type() == QEvent::MouseButtonDblClick) {
        zoom(1.0 / getCellCount(), {});
        isDragging_ = true;
    } else if (!isDragging_) {
        const bool isOnName = at.x() < first.getArea().left();
        if (const auto cell = findCellAt(isOnName ? QPointF(first.getArea().center().x(), at.y()) : at))
            emit cellSelected({isOnName ? cell->y() : cell->x(), cell->y()});
    }
    return true;
}

bool HeatmapView::eventFilter(QObject* watched, QEvent* event) {
    if (getDrawing().panels.empty() || getCellCount() == 0)
        return FigureView::eventFilter(watched, event);
    if (event->type() == QEvent::Wheel) {
        const auto& wheel = static_cast<QWheelEvent&>(*event);
        const PlotPanel* panel = findPanelAt(wheel.position());
        zoom(std::pow(zoomStep, wheel.angleDelta().y() / 120.0),
             panel ? panel->getCoordinates(wheel.position()) : getViewport().center());
        return true;
    }
    if (event->type() == QEvent::Leave)
        pointed_.reset();
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    return (mouse && handleMouse(*mouse)) || FigureView::eventFilter(watched, event);
}

void HeatmapView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPoint step(int(key == Qt::Key_Right) - int(key == Qt::Key_Left),
                      int(key == Qt::Key_Down) - int(key == Qt::Key_Up));
    const QPoint cursor = pointed_.value_or(marked_.value_or(getViewport().center().toPoint()));
    if (getCellCount() == 0) {
        FigureView::keyPressEvent(event);
    } else if (!step.isNull()) {
        pointed_ = {std::clamp(cursor.x() + step.x(), 0, getCellCount() - 1),
                    std::clamp(cursor.y() + step.y(), 0, getCellCount() - 1)};
        if (!getViewport().contains(*pointed_))
            setSight(getViewport().topLeft() + step, getViewport().width());
        redrawMarks();
        emit cellHovered(*pointed_);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus || key == Qt::Key_0) {
        zoom(key == Qt::Key_0 ? 1.0 / getCellCount() : key == Qt::Key_Minus ? 1 / zoomStep : zoomStep, cursor);
    } else if (pointed_ && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)) {
        emit cellSelected(*pointed_);
    } else {
        event->ignore();
    }
}

} // namespace sparselens
