#include "core/fca/lattice.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/fca/covers.h"
#include "core/fca/mining/search.h"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <ranges>

namespace sparselens {
namespace {

/// The miner finds concepts by their objects, so it misses the bottom one if that has none.
bool hasEmptyBottom(const FormalContext& context, std::size_t minSupport) {
    return minSupport == 0 && std::ranges::none_of(makeIndexRange(context.rows.size()), [&](std::uint32_t object) {
               return context.rows[object].size() == context.attributes.size();
           });
}

/// In the order of a Lattice, deduplicated, and without edges.
Lattice sortConcepts(const mining::Found& found) {
    IndexSet order = makeIndexRange(found.supports.size());
    tbb::parallel_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
        return found.supports[a] != found.supports[b]
                   ? found.supports[a] > found.supports[b]
                   : std::ranges::lexicographical_compare(found.intents[a], found.intents[b]);
    });
    Lattice lattice;
    lattice.intents.entries.reserve(found.intents.entries.size());
    for (const std::uint32_t index : order) {
        if (lattice.size() > 0 && std::ranges::equal(found.intents[index], lattice.intents[lattice.size() - 1]))
            continue;
        lattice.intents.append(found.intents[index]);
        lattice.supports.push_back(found.supports[index]);
    }
    return lattice;
}

Lattice makeLatticeFromIntents(const Derivation& derivation, const IndexLists& intents, const TaskContext& task) {
    mining::Found found{intents, std::vector<std::uint32_t>(intents.size())};
    forEachBlockInParallel(intents.size(), 64, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        for (std::size_t i = begin; i < end; ++i)
            found.supports[i] = std::uint32_t(derivation.computeExtent(intents[i]).size());
    });
    return sortConcepts(found);
}

std::string formatLimitMessage(std::size_t concepts) {
    return "has more than " + formatCount(concepts, "concept");
}

} // namespace

std::optional<std::uint32_t> Lattice::find(IndexSpan intent, std::size_t support) const {
    const auto all = std::views::iota(0U, std::uint32_t(size()));
    const auto found = std::ranges::partition_point(all, [&](std::uint32_t index) {
        return supports[index] != support ? supports[index] > support
                                          : std::ranges::lexicographical_compare(intents[index], intent);
    });
    if (found == all.end() || !std::ranges::equal(intents[*found], intent))
        return std::nullopt;
    return *found;
}

LatticeTooLarge::LatticeTooLarge(const std::string& cause, std::size_t support)
    : Error(cause + "; it fits at a minimum support of " + formatCount(support, "object")), fittingSupport(support) {}

std::optional<std::uint64_t> countConcepts(const FormalContext& context, std::size_t minSupport, std::uint64_t limit,
                                           const TaskContext& task) {
    mining::Search search(minSupport, false, {limit}, task);
    try {
        search.run(context);
    } catch (const mining::LimitExceeded&) {
        return std::nullopt;
    }
    const std::uint64_t count = search.getCount() + hasEmptyBottom(context, minSupport);
    return count <= limit ? std::optional(count) : std::nullopt;
}

std::size_t findFeasibleMinSupport(const FormalContext& context, const LatticeOptions& options,
                                   const TaskContext& task) {
    const TaskContext silent{task.stop, {}};
    std::size_t minimum = options.minSupport;
    std::size_t fitting = std::max(minimum, context.objects.size());
    while (minimum < fitting) {
        task.report("Looking for a support that fits", std::nullopt);
        const std::size_t middle = minimum + (fitting - minimum) / 2;
        if (countConcepts(context, middle, options.maxConcepts, silent))
            fitting = middle;
        else
            minimum = middle + 1;
    }
    return fitting;
}

Lattice buildLattice(const FormalContext& context, const LatticeOptions& options, const TaskContext& task) {
    // Counting is much faster than storing, so an oversized lattice is rejected early and without allocation.
    const auto count = countConcepts(context, options.minSupport, options.maxConcepts, task);
    if (!count)
        throw LatticeTooLarge("the lattice " + formatLimitMessage(options.maxConcepts),
                              findFeasibleMinSupport(context, options, task));
    try {
        mining::Search search(options.minSupport, true, {.entries = maxStoredIndices}, task);
        search.run(context);
        mining::Found found = search.takeFound();
        if (hasEmptyBottom(context, options.minSupport)) {
            found.intents.append(makeIndexRange(context.attributes.size()));
            found.supports.push_back(0);
        }
        task.report("Sorting concepts", std::nullopt);
        Lattice lattice = sortConcepts(std::exchange(found, {}));
        lattice.lower = computeIcebergCovers(Derivation(context), lattice, options.minSupport, task);
        return lattice;
    } catch (const mining::LimitExceeded&) {
        // No concept has more attributes than the longest row, nor more upper neighbours than attributes.
        std::size_t longest = 1;
        for (std::size_t object = 0; object < context.rows.size(); ++object)
            longest = std::max(longest, context.rows[object].size());
        throw LatticeTooLarge(
            "the lattice's intents or edges take too much memory",
            findFeasibleMinSupport(context, {options.minSupport + 1, maxStoredIndices / longest}, task));
    }
}

Lattice orderConcepts(const Derivation& derivation, const IndexLists& intents, const TaskContext& task) {
    Lattice lattice = makeLatticeFromIntents(derivation, intents, task);
    lattice.lower = computeCoverRelation(lattice.intents, derivation.rows.getBound(), task);
    return lattice;
}

Lattice buildAocPoset(const FormalContext& context, const LatticeOptions& options, const TaskContext& task) {
    const Derivation derivation(context);
    IndexLists intents = context.rows;
    for (std::size_t attribute = 0; attribute < context.attributes.size(); ++attribute) {
        task.throwIfCancelled();
        intents.append(derivation.computeIntent(derivation.columns.getSets()[attribute]));
    }
    Lattice poset = makeLatticeFromIntents(derivation, intents, task);
    std::erase_if(poset.supports, [&](std::uint32_t support) { return support < options.minSupport; });
    if (poset.size() > options.maxConcepts)
        throw LatticeTooLarge("the AOC-poset " + formatLimitMessage(options.maxConcepts),
                              poset.supports[options.maxConcepts] + 1);
    poset.intents.offsets.resize(poset.size() + 1);
    poset.intents.entries.resize(poset.intents.offsets.back());
    poset.lower = computeCoverRelation(poset.intents, context.attributes.size(), task);
    return poset;
}

Introducers getIntroducers(const Derivation& derivation, const Lattice& lattice, const TaskContext& task) {
    Introducers introducers;
    for (std::size_t object = 0; object < derivation.columns.getBound(); ++object) {
        task.throwIfCancelled();
        const IndexSpan intent = derivation.rows.getSets()[object];
        introducers.ofObject.push_back(lattice.find(intent, derivation.computeExtent(intent).size()));
    }
    for (std::size_t attribute = 0; attribute < derivation.rows.getBound(); ++attribute) {
        task.throwIfCancelled();
        const IndexSpan extent = derivation.columns.getSets()[attribute];
        introducers.ofAttribute.push_back(lattice.find(derivation.computeIntent(extent), extent.size()));
    }
    return introducers;
}

} // namespace sparselens
