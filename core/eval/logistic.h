#pragma once

#include "core/eval/logistic_design.h"

namespace sparselens {

/// Fits many logistic regressions to one design matrix X. Each minimises
///     1/2 |w|^2 + sum_i c_i log(1 + exp(-y_i (x_i w + b))),
/// with its own labels y and example weights c; the intercept b is not penalised.
///
/// A step of conjugate gradients for many problems is two matrix products.
class SharedLogistic {
public:
    SharedLogistic(DoubleMatrix design, const TaskContext& task)
        : design_(makeLogisticDesign(std::move(design), task)) {}
    explicit SharedLogistic(SparseMatrix design) : design_(makeLogisticDesign(std::move(design))) {}

    struct Fits {
        PaddedMatrix margins;     ///< Problems x examples: x w + b, for held-out examples too.
        PaddedMatrix axisWeights; ///< Problems x axes. convertAxisWeights() turns them into w.
        bool converged = true;
    };

    /// A row of `signedWeights` is a problem: y_i c_i for each example. Each `groupSize` consecutive problems must
    /// be similar, like the folds of one property. Different calls can run concurrently.
    [[nodiscard]] Fits fit(const PaddedMatrix& signedWeights, const TaskContext& task, std::size_t groupSize = 1) const;
    /// Rows of weights by the columns of X, from rows of weights by axis.
    [[nodiscard]] PaddedMatrix convertAxisWeights(const PaddedMatrix& axisWeights) const {
        return design_->convertAxisWeights(axisWeights);
    }

private:
    class Run;

    std::unique_ptr<LogisticDesign> design_;
};

} // namespace sparselens
