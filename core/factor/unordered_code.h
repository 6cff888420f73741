#pragma once

#include "core/data/sparse_matrix.h"

namespace sparselens {

/// A row's code while it is being computed.
struct UnorderedCode {
    std::vector<std::uint32_t> atoms; ///< Distinct, in no particular order.
    std::vector<float> values;        ///< All positive.

    /// Writes the code by ascending atom.
    void writeSorted(std::uint32_t* sortedAtoms, float* sortedValues) const;
    /// Appends the code to `codes` as a row.
    void appendTo(SparseMatrix& codes) const;
};

} // namespace sparselens
