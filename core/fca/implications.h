#pragma once

#include "core/base/task_context.h"
#include "core/data/formal_context.h"

namespace sparselens {

/// Every object with all attributes of the premise has those of the conclusion too.
struct Implication {
    IndexSet premise;
    IndexSet conclusion;     ///< Without the premise's.
    std::size_t support = 0; ///< Objects with the premise. If there are none, it implies every attribute.

    bool operator==(const Implication&) const = default;
};

inline constexpr std::size_t maxImplications = 100'000;

/// The Duquenne-Guigues basis, restricted to premises with at least `minSupport` objects, by descending support and
/// then by premise size. Nullopt if it exceeds `limit`. Visits every concept of that support.
std::optional<std::vector<Implication>> computeCanonicalBasis(const FormalContext& context, std::size_t minSupport = 0,
                                                              std::size_t limit = maxImplications,
                                                              const TaskContext& task = {});

} // namespace sparselens
