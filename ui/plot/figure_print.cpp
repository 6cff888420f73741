#include "ui/plot/figure_print.h"

#include "core/base/error.h"
#include "core/figure/figure_data.h"
#include "ui/plot/png.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <qcustomplot.h>

namespace sparselens {
namespace {

constexpr double pointsPerInch = 72;
/// The layout always has a font of this size, and is scaled to the page, so that lines and gaps keep their proportion.
constexpr int layoutFontPixels = 14;
constexpr double maxImagePixels = 250e6;

FigureStyle printStyle() {
    QFont font("Helvetica");
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(layoutFontPixels);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return {font};
}

/// Overwrites the /CreationDate entry with spaces, which keeps the offsets in the cross-reference table valid.
void removeCreationDate(QByteArray& pdf) {
    // QPdfWriter writes the information dictionary first, and its other strings as UTF-16.
    const qsizetype start = pdf.indexOf("/CreationDate (");
    if (start >= 0)
        std::fill(pdf.begin() + start, pdf.begin() + pdf.indexOf(')', start) + 1, ' ');
}

} // namespace

double findCommonWidth(const Figure& figure) {
    if (const auto* diagram = figure.layers.empty() ? nullptr : std::get_if<OrderDiagram>(figure.layers.data())) {
        // Its labels shrink with it, but not below this.
        constexpr double minPoints = 6;
        const double needed = diagram->getBounds().getWidth() * minPoints / pointsPerInch * millimetresPerInch;
        return needed <= Page::oneColumn ? Page::oneColumn
                                         : std::clamp(std::ceil(needed), Page::twoColumns, Page::maxLength);
    }
    const Figure& first = getPanels(figure).front();
    const std::size_t columns = first.x.categories.size();
    const auto isLong = [](const Category& category) { return category.label.size() > 32; };
    const bool hasNamedRows = !first.y.categories.empty();
    const auto namesManyPoints = [](const Layer& layer) {
        const auto* scatter = std::get_if<Scatter>(&layer);
        return scatter && scatter->labelled && scatter->points.size() > 20;
    };
    const bool isWide = figure.panels.size() > 1 || std::ranges::any_of(figure.layers, namesManyPoints) ||
                        columns > (hasNamedRows ? 12 : 20) || columns * figure.layers.size() > 44 ||
                        std::ranges::any_of(figure.y.categories, isLong);
    return isWide ? Page::twoColumns : Page::oneColumn;
}

FigurePrint::FigurePrint(Figure figure, const Page& page)
    : figure_(std::move(figure)), page_(page), plot_(new QCustomPlot) {
    // A new plot has queued a replot on the GUI thread, which must not run while another thread draws it.
    QCoreApplication::removePostedEvents(plot_);
    const double pixelsPerMillimetre = layoutFontPixels / page.fontSize * pointsPerInch / millimetresPerInch;
    const double width = page.width.value_or(findCommonWidth(figure_));
    drawing_ = drawFigure(*plot_, figure_, printStyle(),
                          (QSizeF(width, page.height.value_or(0)) * pixelsPerMillimetre).toSize());
    millimetres_ = {width, page.height.value_or(drawing_.size.height() / pixelsPerMillimetre)};
}

FigurePrint::~FigurePrint() {
    plot_->deleteLater();
}

void FigurePrint::paint(QPaintDevice& device, QSizeF size, double dpi) const {
    for (const auto& panel : drawing_.panels)
        panel->style.resolution = millimetres_.width() / millimetresPerInch * dpi / drawing_.size.width();
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.scale(size.width() / drawing_.size.width(), size.height() / drawing_.size.height());
    plot_->toPainter(&painter, drawing_.size.width(), drawing_.size.height());
}

QImage FigurePrint::renderImage(double dpi) const {
    const QSizeF pixels = millimetres_ / millimetresPerInch * dpi;
    if (pixels.width() * pixels.height() > maxImagePixels)
        throw Error("the image would have more than 250 million pixels; lower its size or dpi, or use PDF");
    QImage image(pixels.toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(Qt::white);
    paint(image, image.size(), dpi);
    image.setDotsPerMeterX(qRound(1000 * dpi / millimetresPerInch));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

std::string FigurePrint::renderBytes(FigureFormat format) const {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    switch (format) {
    case FigureFormat::Pdf: {
        // QPdfWriter embeds fonts in the iteration order of a QHash. Existing hashes keep their own seeds.
        QHashSeed::setDeterministicGlobalSeed();
        QPdfWriter pdf(&buffer);
        pdf.setCreator("Sparselens");
        pdf.setTitle(labelText(figure_.title));
        pdf.setPageSize(QPageSize(millimetres_, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paint(pdf, QSize(pdf.width(), pdf.height()), page_.dpi);
        removeCreationDate(buffer.buffer());
        break;
    }
    case FigureFormat::Svg: {
        // Its size is in whole dots, here of a hundredth of a millimetre.
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(qRound(100 * millimetresPerInch));
        svg.setSize((100 * millimetres_).toSize());
        svg.setViewBox(QRect({}, drawing_.size));
        svg.setTitle("Figure");
        svg.setDescription("Made with Sparselens");
        paint(svg, drawing_.size, page_.dpi);
        break;
    }
    case FigureFormat::Png:
        return makePng(renderImage(page_.dpi));
    case FigureFormat::Csv:
        return formatCsv(figure_);
    }
    return buffer.data().toStdString();
}

} // namespace sparselens
