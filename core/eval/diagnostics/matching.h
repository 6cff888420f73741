#pragma once

#include <optional>

#include "core/eval/diagnostics/column_correlations.h"

namespace sparselens {

/// At or above this correlation, two dimensions count as the same.
inline constexpr double dimensionMatchThreshold = 0.7;

struct Partner {
    std::size_t dimension;
    double correlation;
};

struct Matching {
    std::size_t wordCount = 0; ///< The shared words, over which the correlations are computed.
    /// Whether either has signed values, so that a dimension and its opposite are the same, and |r| counts.
    bool ignoresSigns = false;
    std::vector<std::optional<Partner>> partners; ///< By left dimension. Unset for one that is constant or unmatched.

    /// 0 without a partner.
    [[nodiscard]] double computeStrength(std::size_t dimension) const;
};

/// Pairs the dimensions one to one, so that the sum of their correlations is largest. Beyond 5,000 x 5,000 dimensions,
/// where that would take minutes, pairs are taken by descending correlation from the 32 best of each left dimension.
Matching matchColumns(const Embedding& left, const Embedding& right, const TaskContext& task = {});

} // namespace sparselens
