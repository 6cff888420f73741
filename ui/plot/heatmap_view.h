#pragma once

#include "ui/plot/figure_view.h"

namespace sparselens {

/// Square heatmaps over the same categories, which zoom and pan together: by the wheel and dragging, or by plus, minus
/// and the arrows. A double click or 0 resets the zoom. A cell is its column (x) and row (y).
class HeatmapView : public FigureView {
    Q_OBJECT
public:
    explicit HeatmapView(const QString& accessibleName);

    /// Keeps the zoom if the categories stay the same.
    void showHeatmaps(Figure figure);
    /// Outlines the cell in every panel, and scrolls it into view. One on the diagonal marks its row and column.
    void markCell(std::optional<QPoint> cell);

signals:
    /// Under the pointer or the keyboard's cursor.
    void cellHovered(QPoint cell);
    /// A click on a row's name selects its cell on the diagonal.
    void cellSelected(QPoint cell);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintMarks(QPainter& painter) const override;

private:
    [[nodiscard]] int getCellCount() const { return int(getPanels(getFigure()).front().x.categories.size()); }
    /// In cells. It is square.
    [[nodiscard]] QRectF getViewport() const;
    void setSight(QPointF corner, double side);
    void zoom(double factor, QPointF around);
    [[nodiscard]] std::optional<QPoint> findCellAt(QPointF position) const;
    bool handleMouse(const QMouseEvent& event);

    std::optional<QPoint> marked_;
    std::optional<QPoint> pointed_;
    QPointF pressedAt_;
    QPointF pressedCorner_;
    bool isDragging_ = false;
};

} // namespace sparselens
