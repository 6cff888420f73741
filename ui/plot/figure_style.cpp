#include "ui/plot/figure_style.h"

#include <QFontMetrics>
#include <QPalette>

namespace sparselens {

QColor mixColours(const QColor& from, const QColor& to, float fraction) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), fraction),
                            std::lerp(from.greenF(), to.greenF(), fraction),
                            std::lerp(from.blueF(), to.blueF(), fraction));
}

FigureStyle FigureStyle::onScreen(const QPalette& palette, const QFont& font) {
    return {font, palette.color(QPalette::Active, QPalette::Base), palette.color(QPalette::Active, QPalette::Text)};
}

QColor FigureStyle::getSeriesColour(std::size_t index) const {
    constexpr std::array<QRgb, 7> onLight{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x777777};
    constexpr std::array<QRgb, 7> onDark{0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7, 0xf0e442, 0xd55e00, 0xaaaaaa};
    const QColor colour = (background.lightness() < 128 ? onDark : onLight).at(index % onLight.size());
    const std::size_t round = index / onLight.size() % 3;
    return round == 0 ? colour : mixColours(colour, round == 1 ? background : ink, 0.5F);
}

QColor FigureStyle::getTint(float strength) const {
    return mixColours(background, ink, strength);
}

int FigureStyle::getLineHeight() const {
    // Some fonts, such as Helvetica, report zero leading.
    return std::max(QFontMetrics(font).height(), qRound(1.15 * QFontInfo(font).pixelSize()));
}

QFont FigureStyle::makeScaledFont(double factor) const {
    QFont scaled = font;
    if (factor != 1)
        scaled.setPixelSize(std::max(1, int(factor * QFontInfo(font).pixelSize())));
    return scaled;
}

FittedText::FittedText(const QString& whole, const QFont& defaultValue, int availableSpace) : font(defaultValue) {
    constexpr double minFraction = 0.7;
    const int pixels = QFontInfo(defaultValue).pixelSize();
    for (int size = pixels - 1;
         size >= minFraction * pixels && QFontMetrics(font).horizontalAdvance(whole) > availableSpace; --size)
        font.setPixelSize(size);
    text = QFontMetrics(font).elidedText(whole, Qt::ElideMiddle, availableSpace + 2);
}

} // namespace sparselens
