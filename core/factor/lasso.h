#pragma once

#include "core/base/task_context.h"
#include "core/factor/descent.h"

namespace sparselens {

/// Solves started problems of `atoms` coordinates to their tolerances, or with `mayStopShort` up to a step limit.
/// Coordinate descent converges slowly where atoms are nearly dependent, as under a tiny lambda, so Newton steps on the
/// non-zeros assist it.
void solveLassos(std::span<const kernels::Descent> problems, std::size_t atoms, bool mayStopShort,
                 const TaskContext& task);

} // namespace sparselens
