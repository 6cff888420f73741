#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sparselens {

// Lengths in a diagram are in ems, so that it scales as a whole and labels never start to overlap. y grows downwards.

struct DiagramLabel {
    static constexpr double lineHeight = 1.12;
    static constexpr double padding = 0.22; ///< On the left and right, within `width`.
    static constexpr double gap = 0.14;     ///< To the node and to the next label.

    std::vector<std::string> lines = {};
    double width = 0;

    [[nodiscard]] double getHeight() const { return double(lines.size()) * lineHeight; }
};

/// The width in Helvetica. Painters condense text that renders wider.
double computeWidthInEms(std::string_view text);
/// Wraps at spaces, and truncates very long words.
DiagramLabel wrapLabel(std::string_view text, double width);

struct DiagramBox {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    [[nodiscard]] double getWidth() const { return right - left; }
    [[nodiscard]] double getHeight() const { return bottom - top; }
    [[nodiscard]] DiagramBox getUnion(const DiagramBox& other) const;
};

struct DiagramNode {
    static constexpr double largestRadius = 0.8;

    double x = 0;
    double y = 0;
    double radius = largestRadius;
    std::vector<DiagramLabel> above = {}; ///< Attributes, from the top down.
    DiagramLabel below = {};              ///< Objects.
    bool introducesAttribute = false;
    bool introducesObject = false;

    [[nodiscard]] DiagramBox getBoxAbove(std::size_t label) const;
    [[nodiscard]] DiagramBox getBoxBelow() const;
    /// With its labels.
    [[nodiscard]] DiagramBox getBounds() const;
};

struct DiagramEdge {
    std::uint32_t upper = 0;
    std::uint32_t lower = 0;
    bool faint = false; ///< One of many uninformative edges, such as those to a bottom concept without objects.
};

/// The line diagram of an order. Each node comes before all that are below it.
struct OrderDiagram {
    std::vector<DiagramNode> nodes = {};
    std::vector<DiagramEdge> edges = {}; ///< By ascending upper node.
    // For the legend.
    std::string aboveKey = {};
    std::string belowKey = {};
    std::string sizeKey = {};

    /// With a margin.
    [[nodiscard]] DiagramBox getBounds() const;
};

} // namespace sparselens
