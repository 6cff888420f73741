#include "core/steps/lattice/lattice_figure.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/figure/diagram_layout.h"

#include <fmt/ranges.h>

#include <cmath>

namespace sparselens {
namespace {

constexpr std::size_t maxLabelledObjects = 6;
/// More edges than this at a concept that has no objects, or no attributes, are drawn faintly.
constexpr std::size_t maxPlainHubEdges = 8;

std::string formatMoreText(std::size_t count) {
    return fmt::format("+{} more", fmt::group_digits(count));
}

/// How many of `count` names to display. "+1 more" would save no space.
std::size_t getVisibleCount(std::size_t count, std::size_t maximum) {
    return count <= maximum ? count : maximum - 1;
}

/// The tallest label sets its row's height, so a dimension's third top word is dropped if it needs a third line.
DiagramLabel makeDimensionLabel(std::string_view caption, double width) {
    DiagramLabel label = wrapLabel(caption, width);
    if (label.lines.size() == 3 && label.lines[1].ends_with(',') && label.lines[2].find(' ') == std::string::npos)
        return wrapLabel(caption.substr(0, caption.rfind(',')), width);
    return label;
}

void labelNode(DiagramNode& node, const CaptionedContext& input, IndexSpan attributes, IndexSpan objects) {
    const double width = input.isOfModel ? 6.5 : 8;
    // Most of a model's dimensions belong to a single word, where they are uninformative and would take the most space.
    const std::size_t visibleAttributes = getVisibleCount(attributes.size(), !input.isOfModel      ? 8
                                                                             : objects.size() == 1 ? 2
                                                                                                   : 3);
    for (const std::uint32_t attribute : attributes.first(visibleAttributes))
        node.above.push_back((input.isOfModel ? makeDimensionLabel : wrapLabel)(input.captions[attribute], width));
    if (visibleAttributes < attributes.size())
        node.above.push_back(wrapLabel(formatMoreText(attributes.size() - visibleAttributes), width));

    std::vector<std::string_view> names;
    for (const std::uint32_t object : objects.first(getVisibleCount(objects.size(), maxLabelledObjects)))
        names.push_back(input.context.objects[object]);
    node.below = wrapLabel(fmt::format("{}", fmt::join(names, ", ")), names.size() > 2 ? 8 : width);
    if (names.size() < objects.size()) {
        node.below.lines.push_back(formatMoreText(objects.size() - names.size()));
        node.below.width =
            std::max(node.below.width, computeWidthInEms(node.below.lines.back()) + 2 * DiagramLabel::padding);
    }
}

std::vector<DiagramNode> makeLabelledNodes(const LatticeAnalysis& analysis, const IndexLists& upper, bool fullLabels,
                                           const TaskContext& task) {
    const Lattice& lattice = analysis.lattice;
    const Derivation derivation(analysis.input.context);
    std::vector<IndexSet> extents(lattice.size());
    const auto forEachConcept = [&](const std::function<void(std::size_t)>& body) {
        forEachBlockInParallel(lattice.size(), 32, [&](std::size_t begin, std::size_t end) {
            task.throwIfCancelled();
            for (std::size_t i = begin; i < end; ++i)
                body(i);
        });
    };
    forEachConcept([&](std::size_t i) { extents[i] = derivation.computeExtent(lattice.intents[i]); });
    std::vector<DiagramNode> nodes(lattice.size());
    forEachConcept([&](std::size_t i) {
        IndexSet attributes(lattice.intents[i].begin(), lattice.intents[i].end());
        for (const std::uint32_t above : upper[i])
            attributes = computeDifference(attributes, lattice.intents[above]);
        IndexSet objects = extents[i];
        for (const std::uint32_t below : lattice.lower[i])
            objects = computeDifference(objects, extents[below]);
        nodes[i].introducesAttribute = !attributes.empty();
        nodes[i].introducesObject = !objects.empty();
        labelNode(nodes[i], analysis.input, fullLabels ? lattice.intents[i] : attributes,
                  fullLabels ? extents[i] : objects);
    });
    return nodes;
}

double computeRadius(const LatticeAnalysis& analysis, std::size_t node, NodeSize size) {
    if (size == NodeSize::Equal)
        return 0.5;
    const double fraction = size == NodeSize::Stability
                                ? analysis.stability.at(node)
                                : analysis.lattice.supports[node] / std::max(1.0, double(analysis.lattice.supports[0]));
    return std::lerp(0.22, DiagramNode::largestRadius, std::sqrt(fraction));
}

} // namespace

OrderDiagram makeLatticeDiagram(const LatticeAnalysis& analysis, const DiagramStyle& style, const TaskContext& task) {
    const Lattice& lattice = analysis.lattice;
    if (lattice.size() > maxDrawnConcepts)
        throw LatticeTooLarge("a diagram has room for " + formatCount(maxDrawnConcepts, "concept"),
                              lattice.supports[maxDrawnConcepts] + 1);
    const IndexLists upper = lattice.getUpper();
    OrderDiagram diagram{makeLabelledNodes(analysis, upper, style.fullLabels, task)};
    for (std::uint32_t above = 0; above < lattice.size(); ++above) {
        const bool isFromHub = lattice.intents[above].empty() && lattice.lower[above].size() > maxPlainHubEdges;
        for (const std::uint32_t below : lattice.lower[above]) {
            const bool isToHub = lattice.supports[below] == 0 && upper[below].size() > maxPlainHubEdges;
            diagram.edges.push_back({above, below, isFromHub || isToHub});
        }
    }
    // Node sizes are applied last, so that changing them does not change the layout.
    layOut(diagram, task);
    for (std::size_t node = 0; node < lattice.size(); ++node)
        diagram.nodes[node].radius = computeRadius(analysis, node, style.size);

    const std::string attribute = analysis.input.isOfModel ? "Dimension" : "Attribute";
    const std::string object = analysis.input.isOfModel ? "Word" : "Object";
    diagram.aboveKey = attribute + (style.fullLabels ? "s of the concept" : ": also holds for all concepts below");
    diagram.belowKey = object + (style.fullLabels ? "s of the concept" : ": also belongs to all concepts above");
    if (style.size != NodeSize::Equal)
        diagram.sizeKey = "Size: " + std::string(nodeSizeNames[std::size_t(style.size)]);
    return diagram;
}

Figure makeDiagramFigure(OrderDiagram diagram) {
    return {.x = {.hidden = true}, .y = {.hidden = true}, .layers = {std::move(diagram)}};
}

ResultTable makeImplicationTable(const CaptionedContext& input, std::span<const Implication> implications) {
    ResultTable table{"implications",
                      "Implications",
                      "The Duquenne-Guigues basis. Support counts the objects that have the premise.",
                      {{"If"}, {"Then"}, {"Support", 0}}};
    const auto listed = [&](const IndexSet& attributes) {
        std::vector<std::string_view> names;
        for (const std::uint32_t attribute : attributes)
            names.emplace_back(input.captions[attribute]);
        return fmt::format("{}", fmt::join(names, input.isOfModel ? "; " : ", "));
    };
    for (const Implication& rule : implications) {
        table.rows.push_back({rule.premise.empty() ? "(always)" : listed(rule.premise),
                              rule.support == 0 ? "(never occurs)" : listed(rule.conclusion),
                              Score{double(rule.support)}});
    }
    return table;
}

Report makeLatticeReport(const Result& result) {
    if (!result.report.contains("edges"))
        return {};
    const LatticeAnalysis analysis = getLatticeAnalysis(result);
    Report report;
    if (analysis.implications)
        report.tables.push_back(makeImplicationTable(analysis.input, *analysis.implications));
    if (analysis.lattice.size() <= maxDrawnConcepts) {
        const NodeSize size = analysis.stability.empty() ? NodeSize::Equal : NodeSize::Stability;
        report.figures.push_back({"lattice", makeDiagramFigure(makeLatticeDiagram(analysis, {.size = size}))});
    }
    return report;
}

} // namespace sparselens
