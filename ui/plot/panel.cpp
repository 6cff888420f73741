#include "ui/plot/panel.h"

#include "core/base/text.h"
#include "ui/widgets/text.h"

#include <qcustomplot.h>

namespace sparselens {
namespace {

class PaintedItem final : public QCPAbstractItem {
public:
    PaintedItem(QCustomPlot* plot, PlotPanel::Painting painting)
        : QCPAbstractItem(plot), painting_(std::move(painting)) {}

    double selectTest(const QPointF&, bool, QVariant*) const override { return -1; }

private:
    void draw(QCPPainter* painter) override {
        // QCPPainter shifts antialiased drawing by half a pixel, which would blur the edges of cells.
        painter->setAntialiasing(false);
        painter->setRenderHint(QPainter::Antialiasing);
        painting_(*painter);
    }

    PlotPanel::Painting painting_;
};

} // namespace

QString labelText(std::string_view text) {
    // Only ASCII white space, as a no-break space is intentional.
    return toQString(QByteArray::fromStdString(sanitizeForDisplay(text)).simplified().toStdString());
}

PlotPanel::PlotPanel(QCustomPlot& owner, const Figure& described, FigureStyle figureStyle)
    : plot(owner), figure(described), style(std::move(figureStyle)), rect(new QCPAxisRect(&owner)),
      x(rect->axis(QCPAxis::atBottom)), y(rect->axis(QCPAxis::atLeft)) {
    rect->setAutoMargins(QCP::msNone);
    rect->setMinimumMargins({});
    rect->setMargins({});
    rect->setMinimumSize(1, 1);
    // setLayer() sets the painting order. axes() iterates over a QHash, whose order differs between processes.
    for (QCPAxis* axis : {x, y, rect->axis(QCPAxis::atTop), rect->axis(QCPAxis::atRight)}) {
        axis->setLayer("axes");
        axis->grid()->setLayer("grid");
    }
}

void PlotPanel::paint(Painting painting, bool clipped) const {
    auto* item = new PaintedItem(&plot, std::move(painting));
    item->setClipAxisRect(rect);
    item->setClipToAxisRect(clipped);
}

void PlotPanel::include(double atX, double atY) {
    const auto [minimum, maximum] = included.value_or(std::pair(QPointF(atX, atY), QPointF(atX, atY)));
    included = {{std::min(minimum.x(), atX), std::min(minimum.y(), atY)},
                {std::max(maximum.x(), atX), std::max(maximum.y(), atY)}};
}

QPointF PlotPanel::getPixel(double atX, double atY) const {
    return {x->coordToPixel(atX), y->coordToPixel(atY)};
}

QPointF PlotPanel::getCoordinates(QPointF pixel) const {
    return {x->pixelToCoord(pixel.x()), y->pixelToCoord(pixel.y())};
}

QRect PlotPanel::getArea() const {
    // QCustomPlot counts upwards from the last row of pixels, not from the edge below it.
    return rect->rect().translated(0, -1);
}

} // namespace sparselens
