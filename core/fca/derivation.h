#pragma once

#include "core/data/formal_context.h"

namespace sparselens {

/// Sets of indices below a bound, prepared for intersection. Large sets are also stored as bitsets.
class SetFamily {
public:
    SetFamily(IndexLists sets, std::size_t bound);

    [[nodiscard]] const IndexLists& getSets() const { return sets_; }
    [[nodiscard]] std::size_t getBound() const { return bound_; }
    [[nodiscard]] std::size_t getWordCount() const { return (bound_ + 63) / 64; }
    /// Null for a small set.
    [[nodiscard]] const std::uint64_t* toBits(std::size_t set) const {
        return bitsStart_[set] == noBits ? nullptr : bits_.data() + bitsStart_[set];
    }

    /// The intersection of the selected sets; the full set if none is selected.
    [[nodiscard]] IndexSet intersectSets(IndexSpan selected) const;
    /// The same as a bitset. Each selected set must have one.
    void intersectBitsets(IndexSpan selected, std::vector<std::uint64_t>& bits) const;

private:
    static constexpr std::size_t noBits = SIZE_MAX;

    IndexLists sets_;
    std::size_t bound_;
    std::vector<std::size_t> bitsStart_;
    std::vector<std::uint64_t> bits_;
};

IndexSet listSetBitIndices(std::span<const std::uint64_t> bits);
IndexSet computeIntersection(IndexSpan first, IndexSpan second);
IndexSet computeUnion(IndexSpan first, IndexSpan second);
IndexSet computeDifference(IndexSpan first, IndexSpan second);

/// The derivation operators of a context. Thread-safe.
struct Derivation {
    explicit Derivation(const FormalContext& context);

    /// The objects that have all these attributes.
    [[nodiscard]] IndexSet computeExtent(IndexSpan attributes) const { return columns.intersectSets(attributes); }
    /// The attributes that all these objects have.
    [[nodiscard]] IndexSet computeIntent(IndexSpan objects) const { return rows.intersectSets(objects); }
    [[nodiscard]] IndexSet computeClosure(IndexSpan attributes) const {
        return computeIntent(computeExtent(attributes));
    }

    SetFamily rows;
    SetFamily columns;
};

} // namespace sparselens
