#pragma once

#include "core/data/annotations.h"
#include "core/eval/diagnostics/matching.h"

namespace sparselens {

/// The annotations of `from`, each under the dimension of `to` that matches its own with a correlation of at least
/// `minimum`. A dense dimension that matches with a negative correlation gets none, since its top words differ.
Annotations transferAnnotations(const Annotations& annotations, const Embedding& from, const Embedding& to,
                                double minimum = dimensionMatchThreshold, const TaskContext& task = {});

} // namespace sparselens
