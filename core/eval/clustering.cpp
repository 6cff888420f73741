#include "core/eval/clustering.h"

#include "core/base/index_lists.h"
#include "core/eval/rdms.h"
#include "core/numeric/correlation.h"

#include <algorithm>
#include <cmath>

namespace sparselens {
namespace {

std::vector<std::size_t> listLeavesInOrder(std::span<const Merge> merges) {
    const std::size_t items = merges.size() + 1;
    std::vector<std::size_t> order;
    for (std::vector<std::size_t> open{2 * items - 2}; !open.empty();) {
        const std::size_t cluster = open.back();
        open.pop_back();
        if (cluster < items)
            order.push_back(cluster);
        else
            open.insert(open.end(), {merges[cluster - items].right, merges[cluster - items].left});
    }
    return order;
}

} // namespace

Clustering clusterItems(const Rdm& rdm, const TaskContext& task) {
    const std::size_t items = rdm.items->size();
    if (items == 0)
        return {};
    DoubleMatrix distances = getSquare(rdm.distances, items);
    const auto isMissing = [](double distance) { return std::isnan(distance); };
    if (std::ranges::any_of(rdm.distances, isMissing))
        std::ranges::replace_if(distances.values, isMissing, computeMean(gatherValues(rdm, getAllCells({&rdm, 1}))));

    // A cluster is stored in the row of its first item.
    std::vector<std::size_t> live = makeIndexRange<std::size_t>(items);
    std::vector<std::size_t> clusterIn = live;
    std::vector<double> sizes(items, 1);
    Clustering clustering;
    // Nearest-neighbour chain: follow it to a reciprocal pair, and merge that pair.
    std::vector<std::size_t> chain;
    while (live.size() > 1) {
        task.throwIfCancelled();
        if (chain.empty())
            chain.push_back(live.front());
        const std::size_t tip = chain.back();
        const bool hasPrevious = chain.size() > 1;
        const std::size_t previous = hasPrevious ? chain[chain.size() - 2] : live[live.front() == tip];
        std::size_t nearest = previous;
        for (const std::size_t other : live) {
            if (other != tip && distances(tip, other) < distances(tip, nearest))
                nearest = other;
        }
        if (!hasPrevious || nearest != previous) {
            chain.push_back(nearest);
            continue;
        }

        chain.resize(chain.size() - 2);
        const auto [kept, gone] = std::minmax(tip, nearest);
        clustering.merges.push_back({clusterIn[kept], clusterIn[gone], distances(kept, gone)});
        std::erase(live, gone);
        for (const std::size_t other : live) {
            distances(kept, other) = distances(other, kept) =
                (sizes[kept] * distances(kept, other) + sizes[gone] * distances(gone, other)) /
                (sizes[kept] + sizes[gone]);
        }
        sizes[kept] += sizes[gone];
        clusterIn[kept] = items + clustering.merges.size() - 1;
    }
    clustering.order = listLeavesInOrder(clustering.merges);
    return clustering;
}

} // namespace sparselens
