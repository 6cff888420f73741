#include "core/fca/neighbours.h"

#include <algorithm>

namespace sparselens {

ConceptNeighbours findConceptNeighbours(const Derivation& derivation, IndexSpan intent, Direction direction,
                                        std::size_t limit, const TaskContext& task) {
    // Written for lower neighbours, where attributes intersect the extent. For upper ones, objects intersect the intent
    // likewise.
    const bool down = direction == Direction::Down;
    const SetFamily& rows = down ? derivation.rows : derivation.columns;
    const IndexSet members = down ? derivation.computeExtent(intent) : IndexSet(intent.begin(), intent.end());
    IndexLists ownRows;
    for (const std::uint32_t member : members)
        ownRows.append(rows.getSets()[member]);
    IndexLists cuts = ownRows.getTranspose(rows.getBound());
    for (std::uint32_t& entry : cuts.entries)
        entry = members[entry];

    IndexSet order = makeIndexRange(cuts.size());
    const std::size_t shared =
        std::erase_if(order, [&](std::uint32_t cut) { return cuts[cut].size() == members.size(); });
    std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) {
        return cuts[a].size() != cuts[b].size() ? cuts[a].size() > cuts[b].size()
                                                : std::ranges::lexicographical_compare(cuts[a], cuts[b]);
    });

    ConceptNeighbours neighbours;
    for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
        task.throwIfCancelled();
        const IndexSpan cut = cuts[order[first]];
        while (end < order.size() && std::ranges::equal(cuts[order[end]], cut))
            ++end;
        // An intersection belongs to a neighbour unless a larger one contains it.
        const IndexSet holders = rows.intersectSets(cut);
        if (holders.size() != shared + end - first)
            continue;
        if (neighbours.intents.size() == limit) {
            neighbours.hasMore = true;
            break;
        }
        neighbours.intents.append(down ? IndexSpan(holders) : cut);
    }
    return neighbours;
}

IndexSet computeMeet(const Derivation& derivation, IndexSpan first, IndexSpan second) {
    return derivation.computeClosure(computeUnion(first, second));
}

} // namespace sparselens
