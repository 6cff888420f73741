#pragma once

#include "core/base/task_context.h"
#include "core/data/embedding.h"

#include <optional>

namespace sparselens {

/// DistRatio (Sun et al. 2016) of each dimension: the mean Euclidean distance from its top five words to an intruder,
/// over the mean distance among the five, averaged over ten intruders. None where drawIntrusions() draws none.
std::vector<std::optional<double>> computeDistRatios(const Embedding& vectors, std::uint64_t seed,
                                                     const TaskContext& task = {});

} // namespace sparselens
