#pragma once

#include "core/base/task_context.h"
#include "core/data/embedding.h"
#include "core/inspect/ranking.h"

namespace sparselens {

/// The at most `count` other rows with the largest cosine to `row`. Rows with a cosine of zero or an undefined one,
/// such as codes that share no dimension with it, are excluded.
Ranking findNearestNeighbours(const Embedding& vectors, std::size_t row, std::size_t count,
                              const TaskContext& task = {});
/// The same for each of several rows, in one pass over the vectors.
std::vector<Ranking> findNearestNeighbours(const Embedding& vectors, std::span<const std::size_t> rows,
                                           std::size_t count, const TaskContext& task = {});

} // namespace sparselens
