#pragma once

#include "core/data/matrix.h"
#include "core/figure/diagram.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace sparselens {

// A figure describes content only, without fonts, sizes or themes. All of its text is plain UTF-8.

/// The target of a click on a category or a point.
struct Link {
    std::optional<std::string> word = {}; ///< As bytes, like the lexicon's.
    std::optional<std::size_t> dimension = {};
    std::size_t model = 0;   ///< The index of the dimension's model, in a figure of several models.
    bool opensModel = false; ///< Whether the target is that model itself.
};

struct Category {
    std::string label;
    Link link = {};
};

struct Axis {
    std::string title = {};
    /// If there are any, category i lies at i, from the left or from the top.
    std::vector<Category> categories = {};
    /// Unset bounds are computed from the data.
    std::optional<double> from = {};
    std::optional<double> to = {};
    bool hidden = false; ///< It still scales, but has no line, labels or grid.
};

/// Indices into the figure palette, which is colour-blind safe. Further series use the following indices.
inline constexpr std::size_t sparseColour = 0;
inline constexpr std::size_t denseColour = 1;
inline constexpr std::size_t thirdColour = 2;
/// Beyond this count, the hues repeat in other tints.
inline constexpr std::size_t seriesColorCount = 7;

struct Bars {
    std::string name = {}; ///< Named layers get a legend.
    std::size_t colour = 0;
    std::vector<double> positions = {};
    std::vector<double> lengths = {};
    double width = 0.72;
    bool horizontal = false;
    double offset = 0; ///< The offset from each position within a group. groupBars() sets it.
    std::vector<std::pair<double, double>> intervals = {}; ///< Error bars: none, or one for each bar.
    std::vector<Category> meanings = {};                   ///< Per-bar categories, if not given by position.
};

struct Curve {
    std::string name = {};
    std::size_t colour = 0;
    std::vector<double> x = {};
    std::vector<double> y = {};
};

struct Point {
    double x = 0;
    double y = 0;
    std::string label = {}; ///< Shown on hovering.
    Link link = {};
};

struct Scatter {
    std::string name = {};
    std::size_t colour = 0;
    std::vector<Point> points = {};
    bool labelled = false; ///< Whether labels are printed too. Where they would collide, earlier points win.
};

struct Segment {
    double x1 = 0;
    double y1 = 0;
    double x2 = 0;
    double y2 = 0;
};

/// Dashed reference lines, such as chance level.
struct Guides {
    std::string name = {};
    std::vector<Segment> segments = {};
};

/// Shaded rectangles, each between the two ends of a segment, such as a noise ceiling.
struct Bands {
    std::string name = {};
    std::vector<Segment> corners = {};
};

/// A tree to the right of the y axis's categories. Its x runs from 0 at the leaves to 1 at the root.
struct Dendrogram {
    std::vector<Segment> segments = {};
};

/// Heatmaps of one figure with equal scales share a colour bar.
struct ColourScale {
    std::string title = {};
    double from = 0;
    double to = 1;
    bool diverging = false; ///< Blue through white to red, instead of dark to light.

    bool operator==(const ColourScale&) const = default;
};

/// Cell (i, j) lies at category i of the y axis and j of the x axis. NaN is grey.
struct Heatmap {
    std::shared_ptr<const Matrix> values; ///< Shared, as figures are copied and it can be large.
    ColourScale scale = {};
    bool square = false; ///< Whether its panel is square.
};

/// A new kind of layer is a struct here, an overload of drawLayer() in ui/figures/layers.h, and one of addRows() in
/// core/figure/figure_data.cpp.
using Layer = std::variant<Bars, Curve, Scatter, Guides, Bands, Dendrogram, Heatmap, OrderDiagram>;

struct Figure {
    std::string title = {};
    Axis x = {};
    Axis y = {};
    std::vector<Layer> layers = {};
    /// If non-empty, they are laid out in a grid under one legend, instead of axes and layers. Panels cannot be nested.
    std::vector<Figure> panels = {};
};

/// The figure's panels, or else the figure itself.
inline std::span<const Figure> getPanels(const Figure& figure) {
    return figure.panels.empty() ? std::span(&figure, 1) : figure.panels;
}

/// Offsets all bar layers so that they are side by side at each position.
void groupBars(Figure& figure);

/// Gives all panels a y range that spans 0, all bars and their intervals. No-op unless all layers are vertical bars.
void shareValueAxis(Figure& figure);

/// Categories without links.
std::vector<Category> makeNamedCategories(std::span<const std::string> labels);

} // namespace sparselens
