#pragma once

#include "core/data/sparse_matrix.h"
#include "core/numeric/blas.h"
#include "core/numeric/padded.h"

#include <functional>
#include <memory>

namespace sparselens {

/// From this many examples on, preconditioners that adapt to each problem save more time than they take.
inline constexpr std::size_t minManyExamples = 3000;

/// Multiplies a problem's gradient by an approximate inverse of its Hessian.
using LogisticPreconditioner = std::function<void(std::size_t problem, float totalCurvature,
                                                  std::span<const float> gradient, std::span<float> out)>;

/// A design matrix Z, in the coordinates in which regressions on it are solved. Its last axis is the intercept's, on
/// which every example has the score 1. Matrices that are passed in have one row per problem.
class LogisticDesign {
public:
    LogisticDesign(std::size_t examples, std::size_t axes) : exampleCount(examples), axisCount(axes) {}
    virtual ~LogisticDesign() = default;

    /// margins = weights Z^T
    virtual void computeMargins(const PaddedMatrix& weights, PaddedMatrix& margins) const = 0;
    /// gradients = residuals Z
    virtual void computeGradients(const PaddedMatrix& residuals, PaddedMatrix& gradients) const = 0;
    /// Whether the preconditioner depends on each example's curvature, and so must be renewed.
    [[nodiscard]] virtual bool hasAdaptivePreconditioner() const { return true; }
    /// Each `groupSize` consecutive problems have similar Hessians.
    [[nodiscard]] virtual LogisticPreconditioner makePreconditioner(const PaddedMatrix& curvatures,
                                                                    std::size_t groupSize) const = 0;
    /// Weights by the columns of the original matrix, from weights by axis.
    [[nodiscard]] virtual PaddedMatrix convertAxisWeights(const PaddedMatrix& axisWeights) const;

    std::size_t exampleCount;
    std::size_t axisCount;
};

std::unique_ptr<LogisticDesign> makeLogisticDesign(DoubleMatrix matrix, const TaskContext& task);
std::unique_ptr<LogisticDesign> makeLogisticDesign(SparseMatrix matrix);

} // namespace sparselens
