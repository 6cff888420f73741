#pragma once

#include "core/fca/lattice.h"

namespace sparselens {

// Each gives Lattice::lower for concepts in the order of a Lattice.

/// For all concepts with at least `minSupport` objects. Throws mining::LimitExceeded beyond maxStoredIndices edges.
IndexLists computeIcebergCovers(const Derivation& derivation, const Lattice& concepts, std::size_t minSupport,
                                const TaskContext& task);

/// For any concepts.
IndexLists computeCoverRelation(const IndexLists& intents, std::size_t attributes, const TaskContext& task);

} // namespace sparselens
