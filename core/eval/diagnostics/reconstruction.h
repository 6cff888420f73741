#pragma once

#include "core/data/model.h"

namespace sparselens {

/// The fractions of the weighted sum of squares that A D leaves unexplained, over the views that have a word.
struct Residuals {
    std::vector<double> byWord; ///< 0 for a vector of zeros.
    double overall = 0;
};

/// `views` are the vectors that were fitted, in the model's order.
Residuals computeResiduals(const Model& model, std::span<const EmbeddingPtr> views, const TaskContext& task = {});

} // namespace sparselens
