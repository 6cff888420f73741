#pragma once

#include "core/base/task_context.h"
#include "core/numeric/padded.h"

#include <vector>

namespace sparselens {

struct SimilarRows {
    std::size_t first;
    std::size_t second; ///< Above `first`.
    float cosine;
};

/// The pairs of non-zero rows whose cosine is at least `minCosine`, which must be above 0.1, by ascending `second`.
/// There may be up to 2^17 rows. No matrix of all cosines is held.
std::vector<SimilarRows> findSimilarRows(const PaddedMatrix& vectors, float minCosine, const TaskContext& task);

} // namespace sparselens
