#include "ui/plot/draw_figure.h"

#include "ui/plot/axes.h"
#include "ui/plot/captions.h"
#include "ui/plot/layers.h"

#include <qcustomplot.h>

namespace sparselens {
namespace {

constexpr int figureBorder = 6;

bool isSquare(const PlotPanel& panel) {
    return panel.heatmap && panel.heatmap->square;
}

bool hasSameNames(const Axis& left, const Axis& right) {
    return !left.categories.empty() &&
           std::ranges::equal(left.categories, right.categories, {}, &Category::label, &Category::label);
}

std::unique_ptr<PlotPanel> drawPanel(QCustomPlot& plot, const Figure& figure, const FigureStyle& style) {
    auto panel = std::make_unique<PlotPanel>(plot, figure, style);
    styleAxis(*panel->x, figure.x, style);
    styleAxis(*panel->y, figure.y, style);
    for (const Layer& layer : figure.layers)
        std::visit([&](const auto& content) { drawLayer(*panel, content); }, layer);
    for (const auto& [axis, description] : {std::pair(panel->x, &figure.x), std::pair(panel->y, &figure.y)}) {
        setAxisRange(*axis, *description, *panel);
        if (panel->heatmap)
            axis->setBasePen(Qt::NoPen);
    }
    panel->rect->setVisible(!figure.layers.empty());
    return panel;
}

/// Lays out equally sized panels in rows, with a colour bar for each scale on their right.
class PanelGrid {
public:
    /// A height of 0 means unconstrained.
    PanelGrid(Drawing& drawing, QRect availableSpace, bool hasTitles)
        : drawing_(drawing), availableSpace_(availableSpace), hasTitles_(hasTitles),
          line_(getFirstPanel().style.getLineHeight()) {
        columns_ = chooseColumns();
        rows_ = (getPanelCount() + columns_ - 1) / columns_;
        for (int i = 0; i < getPanelCount(); ++i) {
            const Figure& figure = getPanel(i).figure;
            getPanel(i).y->setTickLabels(i % columns_ == 0 || !hasSameNames(figure.y, getPanel(i - 1).figure.y));
            getPanel(i).x->setTickLabels(i + columns_ >= getPanelCount() ||
                                         !hasSameNames(figure.x, getPanel(i + columns_).figure.x));
            if (const Heatmap* heatmap = getPanel(i).heatmap;
                heatmap && std::ranges::count(scales_, heatmap->scale) == 0)
                addColourBar(heatmap->scale);
        }
        // Labels depend on the panel size, which depends on the label extents.
        area_ = QSize(availableSpace.width() / columns_, availableSpace.height() / rows_) * 0.75;
        settleHeight();
        measure();
        measure();
    }

    [[nodiscard]] int getHeight() const { return sum(above_) + sum(below_) + rows_ * area_.height(); }

    /// `put` assigns an axis rectangle its geometry.
    void arrange(const std::function<void(PlotPanel&, QRect)>& put, int corner) {
        const int spare = std::max(0, availableSpace_.width() - getWidth());
        const QPoint origin =
            availableSpace_.topLeft() + QPoint(spare / 2, std::max(0, availableSpace_.height() - getHeight()) / 2);
        for (int i = 0; i < getPanelCount(); ++i) {
            const int column = i % columns_;
            const int row = i / columns_;
            const QPoint offset(sum(left_, column + 1) + sum(right_, column) + column * area_.width(),
                                sum(above_, row + 1) + sum(below_, row) + row * area_.height());
            const QRect area(origin + offset, area_);
            put(getPanel(i), area);
            if (hasTitles_) {
                const bool isInCorner = i == columns_ - 1 && scales_.empty() && availableSpace_.top() <= figureBorder;
                drawTitle(getPanel(i), getPanel(i).figure.title,
                          {area.left(), area.top() - above_[row],
                           area.width() + right_[column] - (isInCorner ? corner : 4), 0});
            }
        }
        int x = origin.x() + getWidth() - sum(barSpace_);
        for (std::size_t bar = 0; bar < scales_.size(); ++bar) {
            put(*drawing_.colourBars[bar], {x, origin.y() + above_.front(), getBarWidth(), getBarHeight()});
            x += barSpace_[bar];
        }
    }

private:
    static int sum(const std::vector<int>& values, std::optional<int> count = {}) {
        return std::accumulate(values.begin(), count ? values.begin() + *count : values.end(), 0);
    }
    [[nodiscard]] int getPanelCount() const { return int(drawing_.panels.size()); }
    [[nodiscard]] PlotPanel& getPanel(int i) const { return *drawing_.panels[i]; }
    [[nodiscard]] PlotPanel& getFirstPanel() const { return getPanel(0); }
    [[nodiscard]] int getWidth() const { return sum(left_) + sum(right_) + sum(barSpace_) + columns_ * area_.width(); }
    [[nodiscard]] int getBarWidth() const { return line_ * 2 / 3; }
    [[nodiscard]] int getBarHeight() const { return std::min(area_.height(), 14 * line_); }

    [[nodiscard]] int chooseColumns() const {
        const auto rowsFor = [&](int columns) { return (getPanelCount() + columns - 1) / columns; };
        if (availableSpace_.height() == 0) {
            const int maximum =
                std::clamp(availableSpace_.width() / ((getFirstPanel().figure.y.categories.empty() ? 15 : 11) * line_),
                           1, getPanelCount());
            return rowsFor(rowsFor(maximum));
        }
        const double aspect = isSquare(getFirstPanel()) ? 1 : 1.3;
        int best = 1;
        const auto sideFor = [&](int columns) {
            return std::min(availableSpace_.width() / aspect / columns,
                            double(availableSpace_.height()) / rowsFor(columns));
        };
        for (int columns = 2; columns <= getPanelCount(); ++columns)
            best = sideFor(columns) > sideFor(best) ? columns : best;
        return best;
    }

    void addColourBar(const ColourScale& scale) {
        scales_.push_back(scale);
        PlotPanel& bar = *drawing_.colourBars.emplace_back(
            std::make_unique<PlotPanel>(getFirstPanel().plot, getFirstPanel().figure, getFirstPanel().style));
        bar.x->setVisible(false);
        bar.y->setVisible(false);
        bar.y = bar.rect->axis(QCPAxis::atRight);
        styleAxis(*bar.y, {}, bar.style);
        bar.y->grid()->setVisible(false);
        bar.y->setBasePen(Qt::NoPen);
        bar.y->setRange(scale.from, scale.to);
        drawColourBar(bar, scale);
    }

    void settleHeight() {
        if (availableSpace_.height() == 0 && getFirstPanel().heightForWidth) {
            area_.setHeight(getFirstPanel().heightForWidth(area_.width()));
        } else if (availableSpace_.height() == 0) {
            std::size_t names = 0;
            for (const auto& each : drawing_.panels)
                names = std::max(names, each->figure.y.categories.size());
            const int needed = int(std::clamp<std::size_t>(names, getFirstPanel().heatmap ? 8 : 2, 120)) *
                               (line_ + (getFirstPanel().heatmap ? 0 : 2));
            area_.setHeight(isSquare(getFirstPanel()) ? area_.width()
                            : names > 0
                                ? needed
                                : std::clamp(area_.width() * 2 / 3, 8 * line_,
                                             (getFirstPanel().hasPoints && getPanelCount() == 1 ? 36 : 15) * line_));
        }
        area_ = area_.expandedTo({8, 8});
        if (isSquare(getFirstPanel()))
            area_ = area_.boundedTo(area_.transposed());
    }

    void measure() {
        left_.assign(columns_, 0);
        right_.assign(columns_, 0);
        above_.assign(rows_, 0);
        below_.assign(rows_, 0);
        const auto widen = [](int& availableSpace, int needed) { availableSpace = std::max(availableSpace, needed); };
        const int cellWidth = availableSpace_.width() / columns_;
        const int sideReach = isSquare(getFirstPanel()) ? std::min(9 * line_, availableSpace_.width() / 4)
                                                        : cellWidth * (getFirstPanel().heatmap ? 35 : 55) / 100;
        const int lowReach =
            availableSpace_.height() == 0 ? 10 * line_ : std::min(10 * line_, availableSpace_.height() / rows_ / 3);
        for (int i = 0; i < getPanelCount(); ++i) {
            const PlotPanel& each = getPanel(i);
            const Figure& figure = each.figure;
            const int column = i % columns_;
            const int row = i / columns_;
            widen(left_[column], labelAxis(*each.y, figure.y, each.style, area_.height(), sideReach) + 2);
            widen(below_[row], labelAxis(*each.x, figure.x, each.style, area_.width(), lowReach, left_[column]) +
                                   (row + 1 < rows_ ? line_ / 2 : 0));
            widen(right_[column],
                  each.spaceOnRight + (figure.x.categories.empty() && !figure.x.hidden ? line_ : line_ / 2));
            widen(above_[row], std::max(hasTitles_ ? getTitleHeight(figure.title, each.style) : 0, line_ / 3));
        }
        barSpace_.clear();
        for (std::size_t bar = 0; bar < scales_.size(); ++bar) {
            const PlotPanel& each = *drawing_.colourBars[bar];
            barSpace_.push_back(getBarWidth() +
                                labelAxis(*each.y, {scales_[bar].title}, each.style, getBarHeight(), 0) + 6);
        }
        area_.rwidth() += qFloor(double(availableSpace_.width() - getWidth()) / columns_);
        area_.rheight() += qFloor(double(availableSpace_.height() - getHeight()) / rows_);
        settleHeight();
    }

    Drawing& drawing_;
    QRect availableSpace_;
    bool hasTitles_;
    int line_;
    int columns_ = 1;
    int rows_ = 1;
    QSize area_;                     ///< Of each panel, between its axes.
    std::vector<int> left_, right_;  ///< Indexed by column.
    std::vector<int> above_, below_; ///< Indexed by row.
    std::vector<ColourScale> scales_;
    std::vector<int> barSpace_; ///< Indexed by scale.
};

} // namespace

Drawing drawFigure(QCustomPlot& plot, const Figure& figure, const FigureStyle& style, QSize size, int corner) {
    plot.clearPlottables();
    plot.clearItems();
    plot.plotLayout()->clear();
    plot.setAutoAddPlottableToLegend(false);
    plot.setPlottingHint(QCP::phCacheLabels, false);
    plot.setBackground(style.background);
    auto* sheet = new QCPLayoutInset;
    plot.plotLayout()->addElement(0, 0, sheet);

    Drawing drawing;
    for (const Figure& panel : getPanels(figure))
        drawing.panels.push_back(drawPanel(plot, panel, style));
    QRect availableSpace = QRect({}, size).adjusted(figureBorder, figureBorder, -figureBorder, -figureBorder);
    availableSpace.setTop(availableSpace.top() +
                          drawTitle(*drawing.panels.front(), figure.title, availableSpace.adjusted(2, 0, -corner, 0)));
    availableSpace.setTop(
        availableSpace.top() +
        drawLegend(drawing.panels, availableSpace.adjusted(0, 0, figure.title.empty() ? -corner : 0, 0)));
    availableSpace.setHeight(size.height() == 0 ? 0 : std::max(1, availableSpace.height()));

    PanelGrid grid(drawing, availableSpace, !figure.panels.empty());
    drawing.size = {size.width(),
                    size.height() == 0 ? availableSpace.top() + grid.getHeight() + figureBorder : size.height()};
    const auto put = [sheet, whole = QSizeF(drawing.size.expandedTo({1, 1}))](PlotPanel& panel, QRect area) {
        // The layout converts these fractions back to pixels, and rounds down.
        sheet->addElement(panel.rect,
                          QRectF((area.x() + 0.25) / whole.width(), (area.y() + 0.25) / whole.height(),
                                 (area.width() + 0.25) / whole.width(), (area.height() + 0.25) / whole.height()));
        panel.rect->setOuterRect(area);
    };
    grid.arrange(put, corner);
    return drawing;
}

} // namespace sparselens
