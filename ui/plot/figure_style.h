#pragma once

#include <QColor>
#include <QFont>

class QPalette;

namespace sparselens {

/// The settings that differ between screen and print.
struct FigureStyle {
    QFont font;
    QColor background = Qt::white;
    QColor ink = Qt::black;
    /// Device pixels per layout pixel, at which large heatmaps are sampled.
    double resolution = 1;

    static FigureStyle onScreen(const QPalette& palette, const QFont& font);

    /// Okabe and Ito's seven colours, then the same paler, then darker.
    [[nodiscard]] QColor getSeriesColour(std::size_t index) const;
    /// The foreground colour blended with the background: 1 is the pure foreground.
    [[nodiscard]] QColor getTint(float strength) const;
    /// The height of a line of text, which is the unit of the layout.
    [[nodiscard]] int getLineHeight() const;
    [[nodiscard]] QFont makeScaledFont(double factor) const;
};

/// Text that exceeds the available width is first shrunk, and only then elided.
struct FittedText {
    FittedText(const QString& whole, const QFont& defaultValue, int availableSpace);

    QFont font;
    QString text;
};

/// `from` at 0 and `to` at 1.
QColor mixColours(const QColor& from, const QColor& to, float fraction);

} // namespace sparselens
