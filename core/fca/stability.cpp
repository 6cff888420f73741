#include "core/fca/stability.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace sparselens {
namespace {

/// Each subset of an extent belongs to that concept or to exactly one below it.
std::vector<double> computeExactStability(const Lattice& whole, std::size_t attributes, const TaskContext& task) {
    const SetFamily conceptsWith(whole.intents.getTranspose(attributes), whole.size());
    std::vector<double> values(whole.size());
    for (std::size_t index = whole.size(); index-- > 0;) {
        task.throwIfCancelled();
        double otherProbability = 0;
        for (const std::uint32_t below : conceptsWith.intersectSets(whole.intents[index]))
            otherProbability += std::ldexp(values[below], int(whole.supports[below]) - int(whole.supports[index]));
        values[index] = std::max(0.0, 1 - otherProbability);
    }
    return values;
}

/// For each attribute outside the intent, the indices in the extent of the objects that lack it. A subset keeps the
/// intent if it intersects all of these sets. Large sets are omitted, as it almost surely intersects them.
std::vector<IndexSet> computeGaps(const Derivation& derivation, IndexSpan extent) {
    constexpr std::size_t largest = 24;
    std::vector<std::uint32_t> holders(derivation.rows.getBound());
    for (const std::uint32_t object : extent) {
        for (const std::uint32_t attribute : derivation.rows.getSets()[object])
            ++holders[attribute];
    }
    std::vector<IndexSet> gaps;
    bool hasWhole = false;
    for (std::uint32_t attribute = 0; attribute < holders.size(); ++attribute) {
        const std::size_t size = extent.size() - holders[attribute];
        if (size == 0 || size > largest || (holders[attribute] == 0 && std::exchange(hasWhole, true)))
            continue;
        IndexSet& gap = gaps.emplace_back();
        for (std::uint32_t position = 0; gap.size() < size; ++position) {
            if (!std::ranges::binary_search(derivation.rows.getSets()[extent[position]], attribute))
                gap.push_back(position);
        }
    }
    std::ranges::sort(gaps, {}, &IndexSet::size);
    std::vector<IndexSet> minimal;
    for (IndexSet& gap : gaps) {
        if (std::ranges::none_of(minimal, [&](const IndexSet& kept) { return std::ranges::includes(gap, kept); }))
            minimal.push_back(std::move(gap));
    }
    return minimal;
}

/// An object's random 64-bit word encodes its membership in 64 subsets.
double computeSampledStability(const Derivation& derivation, IndexSpan intent) {
    const IndexSet extent = derivation.computeExtent(intent);
    const std::vector<IndexSet> gaps = computeGaps(derivation, extent);
    IndexSet relevant;
    for (const IndexSet& gap : gaps)
        relevant = computeUnion(relevant, gap);
    Random random(0);
    std::vector<std::uint64_t> subsets(extent.size());
    std::size_t kept = 0;
    for (std::size_t round = 0; round < stabilitySamples / 64; ++round) {
        for (const std::uint32_t position : relevant)
            subsets[position] = random.drawBits();
        std::uint64_t meetsAll = ~std::uint64_t(0);
        for (const IndexSet& gap : gaps) {
            std::uint64_t meets = 0;
            for (const std::uint32_t position : gap)
                meets |= subsets[position];
            meetsAll &= meets;
        }
        kept += std::popcount(meetsAll);
    }
    return double(kept) / stabilitySamples;
}

} // namespace

Stability computeStability(const FormalContext& context, const Lattice& lattice, const TaskContext& task) {
    Stability stability{std::vector<double>(lattice.size()),
                        countConcepts(context, 0, maxExactStabilityConcepts, task).has_value()};
    if (stability.exact) {
        const Lattice whole = buildLattice(context, {}, task);
        const std::vector<double> values = computeExactStability(whole, context.attributes.size(), task);
        for (std::size_t index = 0; index < lattice.size(); ++index)
            stability.values[index] = values[*whole.find(lattice.intents[index], lattice.supports[index])];
        return stability;
    }
    task.report("Sampling stability", std::nullopt);
    const Derivation derivation(context);
    forEachBlockInParallel(lattice.size(), 16, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        for (std::size_t index = begin; index < end; ++index)
            stability.values[index] = computeSampledStability(derivation, lattice.intents[index]);
    });
    return stability;
}

} // namespace sparselens
