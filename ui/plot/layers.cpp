#include "ui/plot/layers.h"

#include "ui/widgets/text.h"

#include <qcustomplot.h>

namespace sparselens {
namespace {

QVector<double> plotValues(const std::vector<double>& values) {
    return {values.begin(), values.end()};
}

QLineF mapSegment(const PlotPanel& panel, const Segment& segment) {
    return {panel.getPixel(segment.x1, segment.y1), panel.getPixel(segment.x2, segment.y2)};
}

void includeEnds(PlotPanel& panel, std::span<const Segment> segments) {
    for (const Segment& segment : segments) {
        panel.include(segment.x1, segment.y1);
        panel.include(segment.x2, segment.y2);
    }
}

void drawErrorBars(const PlotPanel& panel, QCPBars& bars, const Bars& layer) {
    auto* errors = new QCPErrorBars(bars.keyAxis(), bars.valueAxis());
    errors->setDataPlottable(&bars);
    for (std::size_t i = 0; i < layer.intervals.size(); ++i)
        errors->addData(layer.lengths[i] - layer.intervals[i].first, layer.intervals[i].second - layer.lengths[i]);
    errors->setPen(QPen(panel.style.getTint(0.85F), 1));
    errors->setSymbolGap(0);
    errors->setWhiskerWidth(4);
}

std::optional<Spot> findBarAt(const PlotPanel& panel, const Bars& layer, QPointF pixel) {
    for (std::size_t i = 0; i < layer.positions.size(); ++i) {
        const double start = layer.positions[i] + layer.offset - layer.width / 2;
        const QLineF diagonal =
            mapSegment(panel, layer.horizontal ? Segment{0, start, layer.lengths[i], start + layer.width}
                                               : Segment{start, 0, start + layer.width, layer.lengths[i]});
        if (!QRectF(diagonal.p1(), diagonal.p2()).contains(pixel))
            continue;
        QString text =
            (layer.name.empty() ? "" : toQString(layer.name) + ": ") + QString::number(layer.lengths[i], 'g', 4);
        if (!layer.intervals.empty())
            text +=
                QString(" [%1, %2]").arg(layer.intervals[i].first, 0, 'g', 4).arg(layer.intervals[i].second, 0, 'g', 4);
        if (layer.meanings.empty())
            return Spot{text};
        return Spot{text + '\n' + toQString(layer.meanings[i].label), layer.meanings[i].link,
                    QRectF(diagonal.p1(), diagonal.p2())};
    }
    return {};
}

/// Puts each label at the first free candidate position around its point.
void paintPointLabels(QPainter& painter, PlotPanel& panel, const Scatter& layer) {
    painter.setFont(panel.style.makeScaledFont(0.88));
    painter.setPen(panel.style.ink);
    const QFontMetricsF metrics(painter.font());
    std::vector<QRectF>& taken = panel.labelledPositions;
    QColor overlay = panel.style.background;
    overlay.setAlphaF(0.6F);
    for (const Point& point : layer.points)
        taken.emplace_back(panel.getPixel(point.x, point.y) - QPointF(3, 3), QSizeF(6, 6));
    for (const Point& point : layer.points) {
        const QString text = metrics.elidedText(labelText(point.label), Qt::ElideRight, panel.getArea().width() / 2.0);
        const QSizeF size(metrics.horizontalAdvance(text), metrics.height());
        const double w = size.width();
        const double h = size.height();
        for (const QPointF shift : {QPointF(5, -h / 2),
                                    {-5 - w, -h / 2},
                                    {-w / 2, -h - 4},
                                    {-w / 2, 4},
                                    {3, -h - 3},
                                    {3, 3},
                                    {-3 - w, -h - 3},
                                    {-3 - w, 3}}) {
            const QRectF index(panel.getPixel(point.x, point.y) + shift, size);
            if (QRectF(panel.getArea()).contains(index) &&
                std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(index); })) {
                painter.fillRect(index.adjusted(0, 1, 0, -1), overlay);
                painter.drawText(index.topLeft() + QPointF(0, metrics.ascent()), text);
                taken.push_back(index.adjusted(-3, 0, 3, 0));
                break;
            }
        }
    }
}

/// Filling a circle is slow, so many points on a raster device use cached sprites, positioned to a quarter of a pixel.
void stampDots(QPainter& painter, const PlotPanel& panel, const Scatter& layer, double radius) {
    constexpr int steps = 4;
    const QTransform toDevice = painter.deviceTransform();
    const QSizeF radii = toDevice.mapRect(QRectF(0, 0, radius, radius)).size();
    const QPoint centre(qCeil(radii.width()), qCeil(radii.height()));
    std::vector<QImage> stamps;
    for (int down = 0; down < steps; ++down) {
        for (int across = 0; across < steps; ++across) {
            QImage& stamp =
                stamps.emplace_back(2 * centre.x() + 1, 2 * centre.y() + 1, QImage::Format_ARGB32_Premultiplied);
            stamp.fill(Qt::transparent);
            QPainter dot(&stamp);
            dot.setRenderHints(painter.renderHints());
            dot.setPen(Qt::NoPen);
            dot.setBrush(painter.brush());
            dot.drawEllipse(centre + QPointF(across + 0.5, down + 0.5) / steps, radii.width(), radii.height());
        }
    }
    const QRectF visible = QRectF(panel.getArea()).adjusted(-radius, -radius, radius, radius);
    painter.save();
    painter.setWorldTransform(toDevice.inverted(), true);
    for (const Point& point : layer.points) {
        const QPointF index = panel.getPixel(point.x, point.y);
        if (!visible.contains(index))
            continue;
        const QPointF at = toDevice.map(index);
        const QPoint pixel(qFloor(at.x()), qFloor(at.y()));
        const auto makeStep = [](double fraction) { return std::min(int(fraction * steps), steps - 1); };
        painter.drawImage(pixel - centre, stamps[makeStep(at.y() - pixel.y()) * steps + makeStep(at.x() - pixel.x())]);
    }
    painter.restore();
}

std::optional<Spot> findPointAt(const PlotPanel& panel, const Scatter& layer, QPointF pixel) {
    std::optional<Spot> nearest;
    double reach = 7;
    for (const Point& point : layer.points) {
        const QPointF at = panel.getPixel(point.x, point.y);
        if (const double distance = QLineF(at, pixel).length(); distance < reach) {
            reach = distance;
            nearest = Spot{toQString(point.label), point.link, {at - QPointF(6, 6), QSizeF(12, 12)}};
        }
    }
    return nearest;
}

} // namespace

void drawLayer(PlotPanel& panel, const Bars& layer) {
    auto* bars = layer.horizontal ? new QCPBars(panel.y, panel.x) : new QCPBars(panel.x, panel.y);
    for (std::size_t i = 0; i < layer.positions.size(); ++i)
        bars->addData(layer.positions[i] + layer.offset, layer.lengths[i]);
    const QColor colour = panel.style.getSeriesColour(layer.colour);
    bars->setWidth(layer.width);
    bars->setBrush(colour);
    // An outline keeps the smallest bars, such as a histogram's tail, visible.
    bars->setPen(QPen(colour, 1, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    bars->setAntialiased(false);
    bars->setAntialiasedFill(false);
    bars->keyAxis()->grid()->setVisible(false);
    if (!layer.intervals.empty())
        drawErrorBars(panel, *bars, layer);
    panel.legend.push_back({layer.name, colour});
    panel.probes.emplace_back([&](QPointF pixel) { return findBarAt(panel, layer, pixel); });
}

void drawLayer(PlotPanel& panel, const Curve& layer) {
    QCPGraph* graph = panel.plot.addGraph(panel.x, panel.y);
    graph->setData(plotValues(layer.x), plotValues(layer.y));
    graph->setPen(QPen(panel.style.getSeriesColour(layer.colour), 1.8));
    panel.legend.push_back({layer.name, graph->pen().color(), LegendEntry::Mark::Line});
}

void drawLayer(PlotPanel& panel, const Scatter& layer) {
    for (const Point& point : layer.points)
        panel.include(point.x, point.y);
    panel.paint([&, isFirst = !std::exchange(panel.hasPoints, true)](QPainter& painter) {
        if (isFirst)
            panel.labelledPositions.clear();
        const bool isCrowded = layer.points.size() > 200;
        QColor colour = panel.style.getSeriesColour(layer.colour);
        colour.setAlphaF(layer.labelled ? 1 : layer.points.size() > 2000 ? 0.3F : 0.6F);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        const double radius = isCrowded ? 2 : 2.8;
        if (isCrowded && painter.paintEngine()->type() == QPaintEngine::Raster) {
            stampDots(painter, panel, layer, radius);
        } else {
            for (const Point& point : layer.points)
                painter.drawEllipse(panel.getPixel(point.x, point.y), radius, radius);
        }
        if (layer.labelled)
            paintPointLabels(painter, panel, layer);
    });
    panel.legend.push_back({layer.name, panel.style.getSeriesColour(layer.colour), LegendEntry::Mark::Dot});
    panel.probes.emplace_back([&](QPointF pixel) { return findPointAt(panel, layer, pixel); });
}

void drawLayer(PlotPanel& panel, const Guides& layer) {
    includeEnds(panel, layer.segments);
    const QColor colour = panel.style.getTint(0.7F);
    panel.paint([&, colour](QPainter& painter) {
        painter.setPen(QPen(colour, 1, Qt::DashLine));
        for (const Segment& segment : layer.segments)
            painter.drawLine(mapSegment(panel, segment));
    });
    panel.legend.push_back({layer.name, colour, LegendEntry::Mark::Dashes});
}

void drawLayer(PlotPanel& panel, const Bands& layer) {
    includeEnds(panel, layer.corners);
    const QColor colour = panel.style.getTint(0.18F);
    panel.paint([&, colour](QPainter& painter) {
        for (const Segment& corners : layer.corners) {
            const QLineF diagonal = mapSegment(panel, corners);
            painter.fillRect(QRectF(diagonal.p1(), diagonal.p2()).normalized(), colour);
        }
    });
    panel.legend.push_back({layer.name, colour});
}

void drawLayer(PlotPanel& panel, const Dendrogram& layer) {
    panel.spaceOnRight = 3 * panel.style.getLineHeight();
    panel.paint(
        [&](QPainter& painter) {
            const QRectF area = panel.getArea();
            const auto getPoint = [&](double height, double row) {
                return QPointF(area.right() + 2 + height * (panel.spaceOnRight - 4),
                               std::clamp(panel.y->coordToPixel(row), area.top(), area.bottom()));
            };
            QList<QLineF> lines;
            for (const auto& [x1, y1, x2, y2] : layer.segments) {
                if (std::max(y1, y2) >= panel.y->range().lower && std::min(y1, y2) <= panel.y->range().upper)
                    lines.append({getPoint(x1, y1), getPoint(x2, y2)});
            }
            painter.setRenderHint(QPainter::Antialiasing, false);
            painter.setPen(QPen(panel.style.getTint(0.75F), lines.size() > 600 ? 0.4 : 0.8));
            painter.drawLines(lines);
        },
        false);
}

} // namespace sparselens
