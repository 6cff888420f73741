#include "ui/plot/layers.h"
#include "ui/widgets/text.h"

#include <qcustomplot.h>

namespace sparselens {
namespace {

/// Vector output draws up to this many cells individually, and more as a lossless image.
constexpr int maxVectorCells = 200 * 200;
/// Where a pixel covers many cells, it is the mean of this many samples per axis.
constexpr int maxSamples = 3;

/// Viridis (van der Walt and Smith) or ColorBrewer's RdBu (Brewer).
std::span<const QRgb> getColourStops(const ColourScale& scale) {
    static constexpr std::array<QRgb, 9> sequential{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                                    0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
    static constexpr std::array<QRgb, 9> diverging{0x2166ac, 0x4393c3, 0x92c5de, 0xd1e5f0, 0xf7f7f7,
                                                   0xfddbc7, 0xf4a582, 0xd6604d, 0xb2182b};
    return scale.diverging ? diverging : sequential;
}

class CellColours {
public:
    explicit CellColours(const ColourScale& scale)
        : from_(float(scale.from)), levelsPerUnit_(scale.to > scale.from ? float(top / (scale.to - scale.from)) : 0) {
        const std::span<const QRgb> stops = getColourStops(scale);
        for (std::size_t level = 0; level <= top; ++level) {
            const float index = float(level * (stops.size() - 1)) / top;
            const std::size_t stop = std::min(std::size_t(index), stops.size() - 2);
            table_.append(mixColours(stops[stop], stops[stop + 1], index - float(stop)).rgb());
        }
        constexpr QRgb missing = 0xffa0a0a0;
        table_.append(missing);
    }

    [[nodiscard]] const QList<QRgb>& getColourTable() const { return table_; }

    [[nodiscard]] uchar getIndex(float value) const {
        return std::isnan(value) ? top + 1
                                 : uchar(std::clamp((value - from_) * levelsPerUnit_ + 0.5F, 0.F, float(top)));
    }

private:
    /// With the missing-value colour they fit an indexed palette, which makes an image in SVG far smaller.
    static constexpr std::size_t top = 254;
    float from_;
    float levelsPerUnit_;
    QList<QRgb> table_;
};

/// The columns and rows that are at least partly between the axes.
QRect getVisibleCells(const PlotPanel& panel, const Matrix& values) {
    const QCPRange x = panel.x->range();
    const QCPRange y = panel.y->range();
    return QRect(QPoint(qFloor(x.lower + 0.5), qFloor(y.lower + 0.5)),
                 QPoint(qCeil(x.upper - 0.5), qCeil(y.upper - 0.5))) &
           QRect(0, 0, int(values.getColumnCount()), int(values.getRowCount()));
}

QRectF getCellPixels(const PlotPanel& panel, QRect cells) {
    return {panel.getPixel(cells.left() - 0.5, cells.top() - 0.5),
            panel.getPixel(cells.right() + 0.5, cells.bottom() + 0.5)};
}

/// The run time is proportional to the pixel count, not the cell count.
QImage makeSampledImage(const Matrix& values, QRect cells, QSize size, const CellColours& colours) {
    const int across = std::clamp(cells.width() / size.width(), 1, maxSamples);
    const int down = std::clamp(cells.height() / size.height(), 1, maxSamples);
    const auto getCell = [](int first, int count, int sample, int samples) {
        return std::size_t(first + (sample + 0.5) * count / samples);
    };
    std::vector<std::size_t> columns(std::size_t(size.width()) * across);
    for (int sample = 0; sample < int(columns.size()); ++sample)
        columns[sample] = getCell(cells.left(), cells.width(), sample, int(columns.size()));
    QImage image(size, QImage::Format_Indexed8);
    image.setColorTable(colours.getColourTable());
    std::vector<float> sums;
    for (int y = 0; y < size.height(); ++y) {
        sums.assign(size.width(), 0);
        for (int sample = y * down; sample < (y + 1) * down; ++sample) {
            const float* row = values.getRow(getCell(cells.top(), cells.height(), sample, size.height() * down)).data();
            const std::size_t* column = columns.data();
            for (float& sum : sums) {
                for (int k = 0; k < across; ++k)
                    sum += row[*column++];
            }
        }
        std::ranges::transform(sums, image.scanLine(y), [&, fraction = 1 / float(across * down)](float sum) {
            return colours.getIndex(sum * fraction);
        });
    }
    return image;
}

void paintVectorCells(QPainter& painter, const PlotPanel& panel, const Matrix& values, QRect cells,
                      const CellColours& colours) {
    // Each cell extends under the next ones, so that no viewer shows seams between them.
    const QRectF all = getCellPixels(panel, cells) & panel.getArea();
    painter.setPen(Qt::NoPen);
    for (int row = cells.top(); row <= cells.bottom(); ++row) {
        // Neighbours of one colour, like the zeros of sparse codes, are one rectangle.
        for (int first = cells.left(), end = first; first <= cells.right(); first = end) {
            const uchar colour = colours.getIndex(values(row, first));
            while (end <= cells.right() && colours.getIndex(values(row, end)) == colour)
                ++end;
            painter.setBrush(QColor(colours.getColourTable()[colour]));
            painter.drawRect(getCellPixels(panel, {first, row, end - first + 1, 2}) & all);
        }
    }
}

void paintCells(QPainter& painter, const PlotPanel& panel, const Heatmap& layer) {
    const QRect cells = getVisibleCells(panel, *layer.values);
    if (cells.isEmpty())
        return;
    const CellColours colours(layer.scale);
    const bool isVector = painter.paintEngine()->type() != QPaintEngine::Raster;
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (isVector && cells.width() * cells.height() <= maxVectorCells) {
        paintVectorCells(painter, panel, *layer.values, cells, colours);
        return;
    }
    const QRectF target = getCellPixels(panel, cells);
    QSize size = (target.size() * panel.style.resolution).toSize().expandedTo({1, 1});
    // Viewers interpolate an image that they enlarge, so there each cell is a whole block of pixels.
    const auto wholeCells = [](int pixels, int count) { return (pixels + count - 1) / count * count; };
    size = isVector ? QSize(wholeCells(size.width(), cells.width()), wholeCells(size.height(), cells.height()))
                    : size.boundedTo(cells.size());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    const QImage image = makeSampledImage(*layer.values, cells, size, colours);
    painter.drawImage(target, isVector ? image : image.convertToFormat(QImage::Format_RGB32));
}

std::optional<Spot> findCellSpot(const PlotPanel& panel, const Heatmap& layer, QPointF pixel) {
    const QPoint cell = panel.getCoordinates(pixel).toPoint();
    if (!getVisibleCells(panel, *layer.values).contains(cell))
        return {};
    const float value = (*layer.values)(cell.y(), cell.x());
    const Category& column = panel.figure.x.categories.at(cell.x());
    return Spot{QString("%1 × %2: %3")
                    .arg(toQString(panel.figure.y.categories.at(cell.y()).label), toQString(column.label),
                         std::isnan(value) ? QObject::tr("no value") : QString::number(value, 'g', 3)),
                column.link, getCellPixels(panel, {cell, cell})};
}

} // namespace

void drawLayer(PlotPanel& panel, const Heatmap& layer) {
    panel.heatmap = &layer;
    panel.paint([&](QPainter& painter) { paintCells(painter, panel, layer); });
    panel.probes.emplace_back([&](QPointF pixel) { return findCellSpot(panel, layer, pixel); });
}

void drawColourBar(PlotPanel& panel, const ColourScale& scale) {
    panel.paint([&panel, stops = getColourStops(scale)](QPainter& painter) {
        const QRectF area = panel.getArea();
        QLinearGradient gradient(area.bottomLeft(), area.topLeft());
        for (std::size_t stop = 0; stop < stops.size(); ++stop)
            gradient.setColorAt(double(stop) / double(stops.size() - 1), stops[stop]);
        painter.fillRect(area, gradient);
    });
}

} // namespace sparselens
