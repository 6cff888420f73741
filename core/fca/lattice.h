#pragma once

#include "core/base/error.h"
#include "core/base/task_context.h"
#include "core/fca/derivation.h"

namespace sparselens {

/// Concepts with their order: a whole lattice or a part of one. They are sorted by descending support, then by intent,
/// so each comes before all that are below it. Derivation::computeExtent() gives the extents.
struct Lattice {
    IndexLists intents;
    std::vector<std::uint32_t> supports; ///< The sizes of the extents.
    IndexLists lower;                    ///< The concepts directly below each.

    [[nodiscard]] std::size_t size() const { return supports.size(); }
    [[nodiscard]] std::size_t getEdgeCount() const { return lower.entries.size(); }
    [[nodiscard]] IndexLists getUpper() const { return lower.getTranspose(size()); }
    /// The concept with this intent, whose extent has `support` objects.
    [[nodiscard]] std::optional<std::uint32_t> find(IndexSpan intent, std::size_t support) const;

    bool operator==(const Lattice&) const = default;
};

inline constexpr std::size_t maxStoredConcepts = 5'000'000;
/// Of the intents' attributes, and again of the edges. Each takes four bytes.
inline constexpr std::size_t maxStoredIndices = 150'000'000;

struct LatticeOptions {
    /// Keeps the concepts with at least this many objects: the iceberg lattice. At 0 all are kept.
    std::size_t minSupport = 0;
    std::size_t maxConcepts = maxStoredConcepts;
};

/// Thrown when a lattice exceeds a limit.
class LatticeTooLarge : public Error {
public:
    LatticeTooLarge(const std::string& cause, std::size_t support);

    std::size_t fittingSupport; ///< A minimum support at which it is within the limit.
};

/// In constant memory. Nullopt if there are more than `limit`, at which counting stops.
std::optional<std::uint64_t> countConcepts(const FormalContext& context, std::size_t minSupport = 0,
                                           std::uint64_t limit = UINT64_MAX, const TaskContext& task = {});

/// The smallest minimum support, at least `options.minSupport`, that leaves at most `options.maxConcepts`.
std::size_t findFeasibleMinSupport(const FormalContext& context, const LatticeOptions& options,
                                   const TaskContext& task = {});

/// Throws LatticeTooLarge.
Lattice buildLattice(const FormalContext& context, const LatticeOptions& options = {}, const TaskContext& task = {});

/// Orders any concepts, given by their intents. Repeats are dropped.
Lattice orderConcepts(const Derivation& derivation, const IndexLists& intents, const TaskContext& task = {});

/// The AOC-poset: the concepts that introduce an object or an attribute. Throws LatticeTooLarge.
Lattice buildAocPoset(const FormalContext& context, const LatticeOptions& options = {}, const TaskContext& task = {});

/// The concept that introduces each object and attribute: the lowest with that object, the highest with that attribute.
/// Unset where that concept is not in the lattice.
struct Introducers {
    std::vector<std::optional<std::uint32_t>> ofObject;
    std::vector<std::optional<std::uint32_t>> ofAttribute;
};
Introducers getIntroducers(const Derivation& derivation, const Lattice& lattice, const TaskContext& task = {});

} // namespace sparselens
