#pragma once

#include "core/base/task_context.h"
#include "core/numeric/correlation.h"

namespace sparselens {

/// A score with its 95% interval.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;
};

/// A score and its value in each resample. Scores that are compared share their resamples.
struct Resampled {
    double value = 0;
    std::vector<double> draws;

    /// The percentile interval, or a point if there are no resamples.
    [[nodiscard]] Estimate getEstimate() const;
};

struct Difference {
    Estimate estimate;
    double p = 1; ///< Two-sided.
};

/// The paired test of `left` - `right`.
Difference computeDifference(const Resampled& left, const Resampled& right);

/// How often each of `size` items is drawn, with replacement, into resample number `draw`.
std::vector<float> drawResampleCounts(std::size_t size, std::uint64_t seed, std::size_t draw);

/// Spearman's rho of each of `left` with each of `right`, as result[l][r], with `draws` resamples. `getCounts(draw)`
/// returns the multiplicity of each value in a resample.
std::vector<std::vector<Resampled>> bootstrapSpearman(std::span<const SortedValues> left,
                                                      std::span<const SortedValues> right, std::size_t draws,
                                                      const std::function<std::vector<float>(std::size_t)>& getCounts,
                                                      const TaskContext& task);

} // namespace sparselens
