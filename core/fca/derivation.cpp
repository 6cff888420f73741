#include "core/fca/derivation.h"

#include <algorithm>
#include <bit>

namespace sparselens {

SetFamily::SetFamily(IndexLists sets, std::size_t bound)
    : sets_(std::move(sets)), bound_(bound), bitsStart_(sets_.size(), noBits) {
    for (std::size_t set = 0; set < sets_.size(); ++set) {
        // So the bits never take more than eight times the list's memory.
        if (sets_[set].empty() || 4 * sets_[set].size() < getWordCount())
            continue;
        bitsStart_[set] = bits_.size();
        bits_.resize(bits_.size() + getWordCount());
        for (const std::uint32_t index : sets_[set])
            bits_[bitsStart_[set] + index / 64] |= std::uint64_t(1) << index % 64;
    }
}

void SetFamily::intersectBitsets(IndexSpan selected, std::vector<std::uint64_t>& bits) const {
    bits.assign(getWordCount(), ~std::uint64_t(0));
    if (bound_ % 64 != 0)
        bits.back() >>= 64 - bound_ % 64;
    for (const std::uint32_t set : selected)
        std::transform(bits.begin(), bits.end(), toBits(set), bits.begin(), std::bit_and());
}

IndexSet SetFamily::intersectSets(IndexSpan selected) const {
    if (selected.empty())
        return makeIndexRange(bound_);
    const std::uint32_t smallest = std::ranges::min(selected, {}, [&](std::uint32_t set) { return sets_[set].size(); });
    if (toBits(smallest)) {
        std::vector<std::uint64_t> bits;
        intersectBitsets(selected, bits);
        return listSetBitIndices(bits);
    }
    IndexSet rest(sets_[smallest].begin(), sets_[smallest].end());
    for (const std::uint32_t set : selected) {
        if (const std::uint64_t* bits = toBits(set))
            std::erase_if(rest, [&](std::uint32_t index) { return (bits[index / 64] >> index % 64 & 1) == 0; });
    }
    for (const std::uint32_t set : selected) {
        if (set != smallest && !toBits(set))
            std::erase_if(rest, [&](std::uint32_t index) { return !std::ranges::binary_search(sets_[set], index); });
    }
    return rest;
}

IndexSet listSetBitIndices(std::span<const std::uint64_t> bits) {
    IndexSet indices;
    indices.reserve(32);
    for (std::size_t word = 0; word < bits.size(); ++word) {
        for (std::uint64_t rest = bits[word]; rest != 0; rest &= rest - 1)
            indices.push_back(std::uint32_t(word * 64 + std::countr_zero(rest)));
    }
    return indices;
}

IndexSet computeIntersection(IndexSpan first, IndexSpan second) {
    IndexSet result;
    std::ranges::set_intersection(first, second, std::back_inserter(result));
    return result;
}

IndexSet computeUnion(IndexSpan first, IndexSpan second) {
    IndexSet result;
    std::ranges::set_union(first, second, std::back_inserter(result));
    return result;
}

IndexSet computeDifference(IndexSpan first, IndexSpan second) {
    IndexSet result;
    std::ranges::set_difference(first, second, std::back_inserter(result));
    return result;
}

Derivation::Derivation(const FormalContext& context)
    : rows(context.rows, context.attributes.size()),
      columns(context.rows.getTranspose(context.attributes.size()), context.objects.size()) {}

} // namespace sparselens
