#pragma once

#include "core/numeric/blas.h"

#include <optional>

namespace sparselens {

/// For each row, a distinct column, such that the total gain is maximal. If there are more rows than columns, some are
/// unassigned. Uses shortest augmenting paths, in worst-case cubic time.
std::vector<std::optional<std::size_t>> solveAssignment(const DoubleMatrix& gains, const TaskContext& task = {});

} // namespace sparselens
