#include "ui/plot/diagram_painter.h"

#include "ui/plot/layers.h"

#include <QPainter>

namespace sparselens {
namespace {

/// Labels are laid out at this size and scaled, so that their proportions are the same at any zoom.
constexpr int diagramFontPixels = 32;
/// Beyond this, lines wider than a pixel take too long to fill.
constexpr std::size_t maxWideEdges = 2000;

class DiagramPainter {
public:
    DiagramPainter(QPainter& painter, const OrderDiagram& diagram, const FigureStyle& style,
                   const DiagramPainting& painting)
        : painter_(painter), diagram_(diagram), style_(style), painting_(painting), frame_(painting.frame) {
        font_.setStyleHint(QFont::SansSerif);
        font_.setPixelSize(diagramFontPixels);
        font_.setHintingPreference(QFont::PreferNoHinting);
        font_.setStyleStrategy(QFont::NoSubpixelAntialias);
    }

    void paint() {
        painter_.save();
        painter_.setRenderHint(QPainter::Antialiasing);
        painter_.setFont(font_);
        paintEdges();
        for (std::size_t i = 0; i < diagram_.nodes.size(); ++i) {
            const DiagramNode& node = diagram_.nodes[i];
            if (!frame_.getPixels(node.getBounds()).intersects(painting_.visible))
                continue;
            if (frame_.scale >= painting_.minTextPixels)
                paintLabels(node, getMark(i));
            paintNode(node, getMark(i));
        }
        painter_.restore();
    }

private:
    [[nodiscard]] NodeMark getMark(std::size_t node) const {
        return painting_.marks.empty() ? NodeMark::Related : painting_.marks[node];
    }

    [[nodiscard]] QColor getShade(const QColor& colour, NodeMark mark) const {
        return mark == NodeMark::Dimmed ? mixColours(style_.background, colour, 0.38F) : colour;
    }

    void paintEdges() {
        QList<QLineF> faint;
        QList<QLineF> plain;
        QList<QLineF> marked;
        for (const DiagramEdge& edge : diagram_.edges) {
            const DiagramNode& upper = diagram_.nodes[edge.upper];
            const DiagramNode& lower = diagram_.nodes[edge.lower];
            const QLineF line(frame_.getPixel(upper.x, upper.y), frame_.getPixel(lower.x, lower.y));
            if (!QRectF(line.p1(), line.p2()).normalized().adjusted(-1, 0, 1, 0).intersects(painting_.visible))
                continue;
            const bool isRelated = getMark(edge.upper) != NodeMark::Dimmed && getMark(edge.lower) != NodeMark::Dimmed;
            (painting_.marks.empty() ? (edge.faint ? faint : plain) : isRelated ? marked : faint).append(line);
        }
        const bool isDense = diagram_.edges.size() > maxWideEdges;
        const auto draw = [&](const QList<QLineF>& lines, const QColor& colour, double ems) {
            painter_.setPen(QPen(colour, isDense ? std::min(1.0, ems * frame_.scale) : ems * frame_.scale));
            painter_.drawLines(lines);
        };
        draw(faint, style_.getTint(0.2F), 0.05);
        draw(plain, style_.getTint(isDense ? 0.4F : 0.62F), 0.075);
        draw(marked, style_.getSeriesColour(sparseColour), std::max(0.13, 1 / frame_.scale));
    }

    void paintLabel(const DiagramLabel& label, const DiagramBox& box, const QColor& fill, const QColor& ink) {
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(fill);
        painter_.drawRoundedRect(frame_.getPixels(box), 0.2 * frame_.scale, 0.2 * frame_.scale);
        painter_.setPen(ink);
        const QFontMetricsF metrics(font_);
        const QTransform outer = painter_.transform();
        double baseline = box.top + 0.84;
        for (const std::string& line : label.lines) {
            const QString text = labelText(line);
            const double width = metrics.horizontalAdvance(text);
            const double availableSpace = (label.width - DiagramLabel::padding) * diagramFontPixels;
            const double scale = frame_.scale / diagramFontPixels;
            painter_.translate(frame_.getPixel((box.left + box.right) / 2, baseline));
            painter_.scale(scale * std::min(1.0, availableSpace / std::max(width, 1.0)), scale);
            painter_.drawText(QPointF(-width / 2, 0), text);
            painter_.setTransform(outer);
            baseline += DiagramLabel::lineHeight;
        }
    }

    void paintLabels(const DiagramNode& node, NodeMark mark) {
        // Edges show through labels, so that they can be followed.
        QColor tag = getShade(mixColours(style_.background, style_.getSeriesColour(sparseColour), 0.17F), mark);
        tag.setAlphaF(0.8F);
        const QColor tagInk = getShade(mixColours(style_.ink, style_.getSeriesColour(sparseColour), 0.55F), mark);
        for (std::size_t i = 0; i < node.above.size(); ++i)
            paintLabel(node.above[i], node.getBoxAbove(i), tag, tagInk);
        QColor overlay = style_.background;
        overlay.setAlphaF(0.8F);
        if (!node.below.lines.empty())
            paintLabel(node.below, node.getBoxBelow(), overlay, getShade(style_.ink, mark));
    }

    void paintNode(const DiagramNode& node, NodeMark mark) {
        const QPointF centre = frame_.getPixel(node.x, node.y);
        const double radius = std::max(1.0, node.radius * frame_.scale);
        const QRectF disc(centre - QPointF(radius, radius), centre + QPointF(radius, radius));
        painter_.setPen(Qt::NoPen);
        if (mark > NodeMark::Related) {
            const double halo = radius + std::max(3.0, 0.35 * frame_.scale);
            painter_.setBrush(style_.getSeriesColour(std::size_t(mark) - std::size_t(NodeMark::Related)));
            painter_.drawEllipse(centre, halo, halo);
        }
        painter_.setBrush(style_.background);
        painter_.drawEllipse(disc);
        constexpr int halfTurn = 180 * 16;
        if (node.introducesAttribute) {
            painter_.setBrush(getShade(style_.getSeriesColour(sparseColour), mark));
            painter_.drawChord(disc, 0, halfTurn);
        }
        if (node.introducesObject) {
            painter_.setBrush(getShade(style_.ink, mark));
            painter_.drawChord(disc, halfTurn, halfTurn);
        }
        painter_.setBrush(Qt::NoBrush);
        painter_.setPen(QPen(getShade(style_.ink, mark), std::max(0.08 * frame_.scale, 0.5)));
        painter_.drawEllipse(disc);
    }

    QPainter& painter_;
    const OrderDiagram& diagram_;
    const FigureStyle& style_;
    const DiagramPainting& painting_;
    const DiagramFrame& frame_;
    QFont font_{"Helvetica"};
};

} // namespace

DiagramFrame DiagramFrame::fitFrame(const DiagramBox& bounds, const QRectF& area, double largestScale) {
    const double scale =
        std::max(1e-3, std::min({area.width() / bounds.getWidth(), area.height() / bounds.getHeight(), largestScale}));
    return {area.center() - scale * QPointF(bounds.left + bounds.right, bounds.top + bounds.bottom) / 2, scale};
}

void paintDiagram(QPainter& painter, const OrderDiagram& diagram, const FigureStyle& style,
                  const DiagramPainting& painting) {
    DiagramPainter(painter, diagram, style, painting).paint();
}

void drawLayer(PlotPanel& panel, const OrderDiagram& layer) {
    const DiagramBox bounds = layer.getBounds();
    const double em = QFontInfo(panel.style.font).pixelSize();
    panel.heightForWidth = [=](int width) {
        return qCeil(bounds.getHeight() * std::min(em, width / bounds.getWidth()));
    };
    panel.legend.push_back({layer.aboveKey, panel.style.getSeriesColour(sparseColour), LegendEntry::Mark::Box});
    panel.legend.push_back({layer.belowKey, panel.style.ink, LegendEntry::Mark::Box});
    panel.legend.push_back({layer.sizeKey, panel.style.getTint(0.6F), LegendEntry::Mark::Dot});
    panel.paint(
        [=, &panel, &layer](QPainter& painter) {
            paintDiagram(painter, layer, panel.style,
                         {DiagramFrame::fitFrame(bounds, panel.getArea(), em), panel.getArea()});
        },
        false);
}

} // namespace sparselens
