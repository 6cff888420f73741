#pragma once

#include "core/figure/page.h"
#include "ui/plot/draw_figure.h"

#include <QImage>

namespace sparselens {

inline constexpr double millimetresPerInch = 25.4;

/// One column, or two for a figure that needs them.
double findCommonWidth(const Figure& figure);

/// A figure laid out on a white page. Construct it on the GUI thread; after that any one thread at a time may use it.
class FigurePrint {
public:
    FigurePrint(Figure figure, const Page& page);
    FigurePrint(const FigurePrint&) = delete;
    FigurePrint& operator=(const FigurePrint&) = delete;
    ~FigurePrint();

    [[nodiscard]] QSizeF getSizeInMillimetres() const { return millimetres_; }
    /// Throws Error if it would be too large.
    [[nodiscard]] QImage renderImage(double dpi) const;
    /// The file's complete contents.
    [[nodiscard]] std::string renderBytes(FigureFormat format) const;

private:
    void paint(QPaintDevice& device, QSizeF size, double dpi) const;

    Figure figure_;
    Page page_;
    QCustomPlot* plot_; ///< Never shown.
    Drawing drawing_;
    QSizeF millimetres_;
};

} // namespace sparselens
