#include "core/figure/diagram_annealing.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

#include <algorithm>
#include <cmath>

namespace sparselens {
namespace {

// Costs are integers and the geometry is stored in plain arrays, so that the loops over them are vectorised.
constexpr int plainEdgeWeight = 10;
constexpr int faintEdgeWeight = 1;
constexpr int crossingCost = plainEdgeWeight * plainEdgeWeight;
/// These two are multiplied by the edge's weight.
constexpr int throughNodeCost = 160;
constexpr int throughLabelCost = 7;
constexpr float nodeClearance = 1.15F;
constexpr float gridStep = 0.625F;
/// The maximum number of edge and node pair comparisons per run. About a nanosecond each.
constexpr double comparisonBudget = 7e7;

float getLesser(float a, float b) {
    return a < b ? a : b;
}

float getGreater(float a, float b) {
    return a > b ? a : b;
}

/// x = base + slope * y, from `top` down to `bottom`.
struct EdgeLine {
    float top, bottom, base, slope;

    [[nodiscard]] float getXAt(float y) const { return base + slope * y; }
};

struct NodeShape {
    float x, y, up, down, halfWidth;
};

int crosses(const EdgeLine& a, const EdgeLine& b) {
    const float top = getGreater(a.top, b.top);
    const float bottom = getLesser(a.bottom, b.bottom);
    // Edges with a common endpoint intersect there, up to rounding error.
    return int(top < bottom) & int((a.getXAt(top) - b.getXAt(top)) * (a.getXAt(bottom) - b.getXAt(bottom)) < -0.05F);
}

int computePassingCost(const EdgeLine& edge, const NodeShape& node) {
    const float horizontalOffset = edge.getXAt(node.y) - node.x;
    const int passes = int(edge.top < node.y) & int(node.y < edge.bottom);
    const int hitsNode =
        int(horizontalOffset * horizontalOffset < nodeClearance * nodeClearance * (1 + edge.slope * edge.slope));
    const float top = getGreater(edge.top, node.y - node.up);
    const float bottom = getLesser(edge.bottom, node.y + node.down);
    const float first = edge.getXAt(top) - node.x;
    const float last = edge.getXAt(bottom) - node.x;
    const int hitsLabel = int(top < bottom) & int(getLesser(first, last) < node.halfWidth) &
                          int(getGreater(first, last) > -node.halfWidth);
    return (-(passes & hitsNode) & throughNodeCost) + (-hitsLabel & throughLabelCost);
}

class Annealer {
public:
    Annealer(const OrderDiagram& diagram, const std::vector<DiagramLayer>& layers, const std::vector<double>& slots,
             double width, Annealing kind)
        : edges_(diagram.edges), slots_(slots), isFine_(kind == Annealing::Fine), width_(float(width)),
          nodeLayers_(diagram.nodes.size()), incident_(diagram.nodes.size()), tops_(edges_.size()), bottoms_(tops_),
          bases_(tops_), slopes_(tops_) {
        for (const DiagramNode& node : diagram.nodes) {
            const DiagramBox box = node.getBounds();
            xs_.push_back(float(node.x));
            ys_.push_back(float(node.y));
            ups_.push_back(float(node.y - box.top));
            downs_.push_back(float(box.bottom - node.y));
            halfWidths_.push_back(float(box.getWidth() / 2));
        }
        for (const DiagramLayer& layer : layers) {
            for (const std::uint32_t node : layer.nodes)
                nodeLayers_[node] = &layer;
        }
        for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
            incident_[edges_[edge].upper].push_back(edge);
            incident_[edges_[edge].lower].push_back(edge);
            weights_.push_back(edges_[edge].faint ? faintEdgeWeight : plainEdgeWeight);
            updateLine(edge);
        }
    }

    void run(std::size_t moves, Random random, const TaskContext& task) {
        // A high temperature destroys the initial order, which takes many moves to recover.
        const double maxTemperature =
            isFine_ ? 0 : crossingCost * std::min(2.5, double(moves) / double(xs_.size()) / 250);
        const double minTemperature = std::min(maxTemperature, 0.5);
        for (std::size_t move = 0; move < moves; ++move) {
            if (move % 256 == 0)
                task.throwIfCancelled();
            const double done = double(move) / double(moves);
            const double temperature =
                done < 0.8 ? std::lerp(maxTemperature, 0.1 * maxTemperature, done / 0.8) : minTemperature;
            tryMove(random, -temperature * std::log(1 - random.drawUniform()));
        }
    }

    [[nodiscard]] double computeTotalCost() const {
        double cost = 0;
        for (std::uint32_t node = 0; node < xs_.size(); ++node)
            cost += computeCost(node);
        return cost;
    }

    void copyPositions(OrderDiagram& diagram) const {
        for (std::size_t node = 0; node < xs_.size(); ++node) {
            diagram.nodes[node].x = xs_[node];
            diagram.nodes[node].y = ys_[node];
        }
    }

private:
    [[nodiscard]] EdgeLine getLine(std::size_t edge) const {
        return {tops_[edge], bottoms_[edge], bases_[edge], slopes_[edge]};
    }
    [[nodiscard]] NodeShape getShape(std::size_t node) const {
        return {xs_[node], ys_[node], ups_[node], downs_[node], halfWidths_[node]};
    }

    void updateLine(std::uint32_t edge) {
        const std::uint32_t upper = edges_[edge].upper;
        const std::uint32_t lower = edges_[edge].lower;
        tops_[edge] = ys_[upper];
        bottoms_[edge] = ys_[lower];
        slopes_[edge] = (xs_[lower] - xs_[upper]) / (ys_[lower] - ys_[upper]);
        bases_[edge] = xs_[upper] - slopes_[edge] * ys_[upper];
    }

    void moveNode(std::uint32_t node, float x, float y) {
        xs_[node] = x;
        ys_[node] = y;
        for (const std::uint32_t edge : incident_[node])
            updateLine(edge);
    }

    /// Increases with the overlap, so that moves that reduce one are favoured.
    [[nodiscard]] double computeCrowding(std::uint32_t node) const {
        double cost = 0;
        for (const std::uint32_t other : nodeLayers_[node]->nodes) {
            const double overlap = (slots_[node] + slots_[other]) / 2 - std::abs(xs_[node] - xs_[other]);
            if (other != node && ys_[other] == ys_[node] && overlap > 0.01)
                cost += isFine_ ? 1e12 : crossingCost * (1 + 2.5 * overlap);
        }
        return cost;
    }

    /// The cost of all terms that change when the node moves.
    [[nodiscard]] double computeCost(std::uint32_t node) const {
        const NodeShape shape = getShape(node);
        int passing = 0;
        for (std::size_t edge = 0; edge < edges_.size(); ++edge)
            passing += weights_[edge] * computePassingCost(getLine(edge), shape);
        double cost = passing + computeCrowding(node);
        for (const std::uint32_t edge : incident_[node]) {
            const EdgeLine line = getLine(edge);
            int sum = 0;
            for (std::size_t other = 0; other < edges_.size(); ++other)
                sum += -crosses(line, getLine(other)) & weights_[other];
            for (std::size_t other = 0; other < xs_.size(); ++other)
                sum += computePassingCost(line, getShape(other));
            const double run = xs_[edges_[edge].upper] - xs_[edges_[edge].lower];
            cost += weights_[edge] * (sum + run * run * std::min(0.04, 1.2 / double(xs_.size())));
        }
        return cost;
    }

    /// Accepts a random move unless it costs more than `allowance`.
    void tryMove(Random& random, double maxCostIncrease) {
        const auto node = std::uint32_t(random.drawBelow(xs_.size()));
        const DiagramLayer& layer = *nodeLayers_[node];
        const float x = xs_[node];
        const float y = ys_[node];
        const std::uint32_t other = layer.nodes[random.drawBelow(layer.nodes.size())];
        if (other != node && random.drawBelow(5) < 2) {
            const double before = computeCost(node) + computeCost(other);
            const auto swap = [&] {
                const NodeShape old = getShape(node);
                moveNode(node, xs_[other], ys_[other]);
                moveNode(other, old.x, old.y);
            };
            swap();
            if (computeCost(node) + computeCost(other) > before + maxCostIncrease)
                swap();
            return;
        }
        const bool isLeap = random.drawBelow(3) == 0;
        const double reach = isLeap ? width_ / 2 : 2.5;
        const float limit = getGreater(0, width_ / 2 - halfWidths_[node]);
        const float requested = std::clamp(x + float((2 * random.drawUniform() - 1) * reach), -limit, limit);
        const double before = computeCost(node);
        moveNode(node, gridStep * std::round(requested / gridStep),
                 isLeap ? float(layer.rows[random.drawBelow(layer.rows.size())]) : y);
        if (computeCrowding(node) > before + maxCostIncrease || computeCost(node) > before + maxCostIncrease)
            moveNode(node, x, y);
    }

    const std::vector<DiagramEdge>& edges_;
    const std::vector<double>& slots_;
    bool isFine_;
    float width_;
    std::vector<const DiagramLayer*> nodeLayers_;
    std::vector<std::vector<std::uint32_t>> incident_;
    std::vector<float> xs_, ys_, ups_, downs_, halfWidths_; ///< Indexed by node.
    std::vector<float> tops_, bottoms_, bases_, slopes_;    ///< Indexed by edge.
    std::vector<int> weights_;                              ///< Likewise.
};

} // namespace

void anneal(OrderDiagram& diagram, const std::vector<DiagramLayer>& layers, const std::vector<double>& slots,
            double width, Annealing kind, const TaskContext& task) {
    const auto nodes = double(diagram.nodes.size());
    const auto edges = double(diagram.edges.size());
    const double comparisonsInMove = 3 * (edges + 2 * edges / nodes * (edges + nodes) + 100);
    const double budget = comparisonBudget * (kind == Annealing::Fine ? 0.3 : 1) / comparisonsInMove;
    if (budget < nodes)
        return;
    // The budget that a small diagram does not need for one run is spent on restarts.
    const double moves = std::min(budget, (kind == Annealing::Fine ? 100 : 700) * nodes);
    std::vector<Annealer> attempts(2 * std::size_t(std::min(4.0, budget / moves)),
                                   Annealer(diagram, layers, slots, width, kind));
    forEachBlockInParallel(attempts.size(), 1, [&](std::size_t attempt, std::size_t /*end*/) {
        attempts[attempt].run(std::size_t(moves), Random(0, attempt), task);
    });
    std::ranges::min_element(attempts, {}, &Annealer::computeTotalCost)->copyPositions(diagram);
}

} // namespace sparselens
