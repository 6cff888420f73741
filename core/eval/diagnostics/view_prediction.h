#pragma once

#include "core/data/model.h"
#include "core/inspect/ranking.h"
#include "core/numeric/blas.h"

namespace sparselens {

/// The best linear estimate of one view of a joint model from another. With the codes' mean m and covariance S,
///     y = (m + (x - m D_from) (D_from^T S D_from + r I)^-1 D_from^T S) D_to,
/// where r accounts for the residual variance. Coding x sparsely instead predicts about half as well: one view cannot
/// distinguish atoms that differ only in the other.
class ViewPredictor {
public:
    ViewPredictor(const Model& model, std::size_t from, std::size_t to, const TaskContext& task = {});

    /// Predicts each word's normalised vector in the other view from its unnormalised input vector.
    [[nodiscard]] Embedding predict(const Embedding& vectors, const TaskContext& task = {}) const;

private:
    Normalizer normalizer_;
    std::vector<double> fromMean_;
    std::vector<double> toMean_;
    DoubleMatrix weights_; ///< A row for each predicted column.
};

/// Ranks the normalised rows of `vectors` by their cosine with `target` after mean-centring. The common component would
/// otherwise put the same few rows near any target.
Ranking rankByCentredCosine(const Embedding& vectors, const Normalizer& normalizer, std::span<const float> target,
                            const TaskContext& task = {});

} // namespace sparselens
