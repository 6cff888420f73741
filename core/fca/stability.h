#pragma once

#include "core/fca/lattice.h"

namespace sparselens {

/// Up to this size of the whole lattice, stability is exact.
inline constexpr std::size_t maxExactStabilityConcepts = 20'000;
inline constexpr std::size_t stabilitySamples = 16'384;

/// Kuznetsov's intensional stability: the fraction of the subsets of a concept's extent that have exactly its intent.
struct Stability {
    std::vector<double> values; ///< By concept.
    bool exact = true;          ///< Otherwise it is sampled, with a standard error of at most 0.004.
};

/// `lattice` may be any part of the context's lattice.
Stability computeStability(const FormalContext& context, const Lattice& lattice, const TaskContext& task = {});

} // namespace sparselens
