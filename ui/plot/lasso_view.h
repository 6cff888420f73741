#pragma once

#include "ui/plot/figure_view.h"

namespace sparselens {

/// A scatter plot with lasso selection.
class LassoView : public FigureView {
    Q_OBJECT

public:
    using FigureView::FigureView;

signals:
    /// The points inside, when the button is released. `adds` is whether Shift was held.
    void encircled(const std::vector<sparselens::Link>& links, bool adds);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintMarks(QPainter& painter) const override;

private:
    [[nodiscard]] bool isDrawing() const;
    [[nodiscard]] std::vector<Link> linksInside() const;

    QPolygonF lasso_;
};

} // namespace sparselens
