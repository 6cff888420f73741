#pragma once

#include "core/base/task_context.h"
#include "core/fca/derivation.h"

namespace sparselens {

// For traversing a lattice that is too large to build. Concepts are identified by their intents.

enum class Direction { Up, Down };

struct ConceptNeighbours {
    /// Nearest first: upper ones by descending intent size, lower ones by descending extent size.
    IndexLists intents;
    bool hasMore = false; ///< Whether the limit truncated the list.
};

ConceptNeighbours findConceptNeighbours(const Derivation& derivation, IndexSpan intent, Direction direction,
                                        std::size_t limit = SIZE_MAX, const TaskContext& task = {});

/// The highest concept below both.
IndexSet computeMeet(const Derivation& derivation, IndexSpan first, IndexSpan second);
/// The lowest concept above both.
inline IndexSet computeJoin(IndexSpan first, IndexSpan second) {
    return computeIntersection(first, second);
}

} // namespace sparselens
