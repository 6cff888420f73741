#pragma once

// Large products and decompositions in double precision. Work is split into fixed blocks for the thread
// pool, so results do not depend on the number of threads.

#include "core/base/task_context.h"

#include <span>
#include <vector>

namespace sparselens {

/// A row-major matrix of doubles.
struct DoubleMatrix {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<double> values = std::vector<double>(rows * columns);

    double& operator()(std::size_t i, std::size_t j) { return values[i * columns + j]; }
    double operator()(std::size_t i, std::size_t j) const { return values[i * columns + j]; }
    [[nodiscard]] std::span<double> getRow(std::size_t i) { return {values.data() + i * columns, columns}; }
    [[nodiscard]] std::span<const double> getRow(std::size_t i) const { return {values.data() + i * columns, columns}; }
    [[nodiscard]] DoubleMatrix getTranspose() const;
};

/// left right^T: the dot product of every row of `left` with every row of `right`.
DoubleMatrix computeRowProducts(const DoubleMatrix& left, const DoubleMatrix& right, const TaskContext& task = {});

/// The sum of one or more matrices of equal shape, added in order.
DoubleMatrix computeTotal(std::vector<DoubleMatrix> parts);

/// The Cholesky factorisation of a symmetric positive definite matrix M, for solving linear systems.
class Cholesky {
public:
    explicit Cholesky(DoubleMatrix matrix, const TaskContext& task = {});

    /// Solves M x = b for each row b.
    [[nodiscard]] DoubleMatrix solve(DoubleMatrix rightSides) const;
    /// L, where M = L L^T.
    [[nodiscard]] DoubleMatrix getLowerTriangle() const;
    /// Solves x L = b for each row b.
    [[nodiscard]] DoubleMatrix solveLowerTriangular(DoubleMatrix rightSides, const TaskContext& task) const;

private:
    DoubleMatrix factor_; ///< L in the lower triangle. The other entries are unspecified.
};

} // namespace sparselens
