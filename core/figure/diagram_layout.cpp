#include "core/figure/diagram_layout.h"

#include "core/figure/diagram_annealing.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace sparselens {
namespace {

/// Two columns at 8 points.
constexpr double pageEms = 60;
/// Fraction of a row's width. The rest is slack for moving nodes.
constexpr double rowFilling = 0.85;

class LayeredLayout {
public:
    explicit LayeredLayout(OrderDiagram& diagram)
        : diagram_(diagram), nodes_(diagram.nodes), neighbours_(nodes_.size()) {
        for (const DiagramEdge& edge : diagram.edges) {
            if (!edge.faint) {
                neighbours_[edge.upper].push_back(edge.lower);
                neighbours_[edge.lower].push_back(edge.upper);
            }
        }
        const double minSlot = nodes_.size() <= 40 ? 5 : 2.5;
        double area = 0;
        for (const DiagramNode& node : nodes_) {
            slots_.push_back(std::max(minSlot, node.getBounds().getWidth() + 0.5));
            area += slots_.back() * (node.getBounds().getHeight() + 3);
        }
        width_ = std::max(pageEms, std::sqrt(2 * area));
    }

    void run(const TaskContext& task) {
        findLayers();
        numberDepthFirst();
        for (int sweep = 0; sweep < 24; ++sweep) {
            task.throwIfCancelled();
            std::ranges::for_each(layers_, [this](DiagramLayer& layer) { spreadByNeighbours(layer); });
            std::ranges::reverse(layers_);
        }
        assignRows();
        separate();
        anneal(diagram_, layers_, slots_, width_, Annealing::Rough, task);
        separate();
        anneal(diagram_, layers_, slots_, width_ + 3, Annealing::Fine, task);
    }

private:
    /// Midway between the highest and the lowest layer that a node could have.
    void findLayers() {
        std::vector<std::size_t> fromTop(nodes_.size());
        std::vector<std::size_t> fromBottom(nodes_.size());
        for (const DiagramEdge& edge : diagram_.edges)
            fromTop[edge.lower] = std::max(fromTop[edge.lower], fromTop[edge.upper] + 1);
        for (std::size_t i = diagram_.edges.size(); i-- > 0;) {
            const DiagramEdge& edge = diagram_.edges[i];
            fromBottom[edge.upper] = std::max(fromBottom[edge.upper], fromBottom[edge.lower] + 1);
        }
        const std::size_t height = std::ranges::max(fromTop);
        std::map<std::size_t, std::vector<std::uint32_t>> byDepth;
        for (std::uint32_t node = 0; node < nodes_.size(); ++node)
            byDepth[fromTop[node] + height - fromBottom[node]].push_back(node);
        for (auto& [depth, members] : byDepth)
            layers_.push_back({depth, std::move(members)});
    }

    /// An initial order that keeps connected components together.
    void numberDepthFirst() {
        std::vector<bool> isSeen(nodes_.size());
        std::vector<std::uint32_t> open;
        for (auto node = std::uint32_t(nodes_.size()); node-- > 0;)
            open.push_back(node);
        for (double seen = 0; !open.empty();) {
            const std::uint32_t node = open.back();
            open.pop_back();
            if (isSeen[node])
                continue;
            isSeen[node] = true;
            nodes_[node].x = (++seen / double(nodes_.size()) - 0.5) * width_;
            open.insert(open.end(), neighbours_[node].begin(), neighbours_[node].end());
        }
    }

    [[nodiscard]] double getWidth(const DiagramLayer& layer) const {
        double width = 0;
        for (const std::uint32_t node : layer.nodes)
            width += slots_[node];
        return width;
    }

    void sortByX(std::vector<std::uint32_t>& members) const {
        std::ranges::sort(members, {}, [this](std::uint32_t node) { return std::pair(nodes_[node].x, node); });
    }

    /// The barycentre heuristic.
    void spreadByNeighbours(DiagramLayer& layer) {
        for (const std::uint32_t node : layer.nodes) {
            double sum = 0.1 * nodes_[node].x;
            for (const std::uint32_t neighbour : neighbours_[node])
                sum += nodes_[neighbour].x;
            nodes_[node].x = sum / (double(neighbours_[node].size()) + 0.1);
        }
        sortByX(layer.nodes);
        const double needed = getWidth(layer);
        const double scale = std::min(nodes_.size() <= 40 ? 1.0 : 2.0, width_ / needed);
        double left = -needed / 2;
        for (const std::uint32_t node : layer.nodes) {
            nodes_[node].x = (left + slots_[node] / 2) * scale;
            left += slots_[node];
        }
    }

    void assignRows() {
        double widest = 0;
        for (const DiagramLayer& layer : layers_)
            widest = std::max(widest, std::min(width_, getWidth(layer)));
        // Flat edges are hard to follow, so a wide diagram is also high.
        const double halfStep = std::max(2.2, 0.6 * widest / double(std::max<std::size_t>(layers_.back().depth, 4)));
        const double gap = std::max(0.5, widest / 100);
        double y = 0;
        double spaceBelow = 0;
        std::size_t depth = layers_.front().depth;
        for (DiagramLayer& layer : layers_) {
            double up = 0;
            double down = 0;
            for (const std::uint32_t node : layer.nodes) {
                up = std::max(up, nodes_[node].y - nodes_[node].getBounds().top);
                down = std::max(down, nodes_[node].getBounds().bottom - nodes_[node].y);
            }
            const auto steps = double(layer.depth - depth);
            y += std::max(steps * halfStep, spaceBelow + up + steps * gap);
            std::vector<double> filled(std::size_t(std::ceil(getWidth(layer) / (rowFilling * width_))));
            for (std::size_t row = 0; row < filled.size(); ++row)
                layer.rows.push_back(y + double(row) * (up + down + gap));
            for (const std::uint32_t node : layer.nodes) {
                const auto minFilled = std::ranges::min_element(filled);
                *minFilled += slots_[node];
                nodes_[node].y = layer.rows[minFilled - filled.begin()];
            }
            y = layer.rows.back();
            spaceBelow = down;
            depth = layer.depth;
        }
    }

    void separate() {
        for (const DiagramLayer& layer : layers_) {
            std::map<long, std::vector<std::uint32_t>> rows;
            for (const std::uint32_t node : layer.nodes)
                rows[std::lround(nodes_[node].y)].push_back(node);
            for (auto& [y, members] : rows)
                separateRow(members);
        }
    }

    /// The least-squares displacement that gives each node its slot: neighbours that collide are pooled and move as
    /// one.
    void separateRow(std::vector<std::uint32_t>& members) {
        struct Pool {
            double leftSum;
            double count;
            double width;

            [[nodiscard]] double getLeft() const { return leftSum / count; }
        };
        sortByX(members);
        std::vector<Pool> pools;
        for (const std::uint32_t node : members) {
            Pool pool{nodes_[node].x - slots_[node] / 2, 1, slots_[node]};
            for (; !pools.empty() && pools.back().getLeft() + pools.back().width > pool.getLeft(); pools.pop_back()) {
                const Pool& before = pools.back();
                pool = {before.leftSum + pool.leftSum - pool.count * before.width, before.count + pool.count,
                        before.width + pool.width};
            }
            pools.push_back(pool);
        }
        auto node = members.begin();
        for (const Pool& pool : pools) {
            double left = pool.getLeft();
            for (const auto end = node + std::ptrdiff_t(pool.count); node != end; ++node) {
                nodes_[*node].x = left + slots_[*node] / 2;
                left += slots_[*node];
            }
        }
    }

    OrderDiagram& diagram_;
    std::vector<DiagramNode>& nodes_;
    std::vector<std::vector<std::uint32_t>> neighbours_;
    std::vector<double> slots_;
    std::vector<DiagramLayer> layers_;
    double width_ = 0;
};

} // namespace

void layOut(OrderDiagram& diagram, const TaskContext& task) {
    if (!diagram.nodes.empty())
        LayeredLayout(diagram).run(task);
}

} // namespace sparselens
