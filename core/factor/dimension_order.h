#pragma once

#include "core/data/model.h"

namespace sparselens {

/// Renumbers the dimensions by descending explained variance: the variance of a dimension's codes times the weighted
/// squared norm of its atom. Unused dimensions come last. `dictionary` has the layout of a model with these `views`.
void sortDimensionsByVariance(SparseMatrix& codes, Matrix& dictionary, std::span<const ModelView> views);

} // namespace sparselens
