#pragma once

#include "ui/plot/draw_figure.h"

#include <QFrame>

class QScrollBar;
class QToolButton;

namespace sparselens {

/// A figure on the screen, with a button and a menu that export it. Rows that do not fit scroll. Rows, points and
/// cells with a link follow it on a click, and rows on Enter.
class FigureView : public QFrame {
    Q_OBJECT
public:
    /// The name is also that of exported files, and the key to their settings.
    explicit FigureView(const QString& accessibleName);

    void setFigure(Figure figure);
    [[nodiscard]] const Figure& getFigure() const { return figure_; }
    /// The middle of a category of the y axis, in this widget's coordinates.
    [[nodiscard]] QPoint getRowCenter(std::size_t row) const;
    /// The position of a point in a panel's data coordinates, likewise.
    [[nodiscard]] QPoint getPosition(std::size_t panel, double x, double y) const;

signals:
    void linkActivated(const sparselens::Link& link);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    /// Redraws the figure, for example after a change to its bounds.
    void redraw();
    /// Paints over the figure. redrawMarks() repaints it cheaply.
    virtual void paintMarks(QPainter& painter) const;
    void redrawMarks();
    /// In the plot's coordinates. Null between the panels.
    [[nodiscard]] const PlotPanel* findPanelAt(QPointF position) const;
    [[nodiscard]] std::optional<Spot> findSpotAt(QPointF position) const;
    [[nodiscard]] const Drawing& getDrawing() const { return drawing_; }
    Figure& getEditableFigure() { return figure_; }

private:
    void addExportActions();
    void layOut();
    void hover(QPointF position);
    void mark(int row);
    /// Of a figure without panels, unless it is a square heatmap, which zooms instead.
    [[nodiscard]] int getRowCount() const;
    [[nodiscard]] Link getRowLink(int row) const;

    Figure figure_;
    Drawing drawing_;
    QCustomPlot* plot_;
    QScrollBar* scrollBar_;
    QToolButton* exportButton_;
    std::optional<Spot> spot_;
    int markedRow_ = -1;
    int visibleRows_ = 1;
};

} // namespace sparselens
