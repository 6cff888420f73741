#include "core/eval/logistic_design.h"

#include "core/data/eigen.h"
#include "core/numeric/padded_algebra.h"
#include "core/numeric/panels.h"
#include "core/numeric/svd.h"

#include <cmath>
#include <numeric>

namespace sparselens {
namespace {

/// A Hessian from this many sampled examples per axis leaves a condition number of about 3.
constexpr std::size_t hessianExamplesPerAxis = 16;

class DenseDesign : public LogisticDesign {
public:
    explicit DenseDesign(const DoubleMatrix& scores)
        : LogisticDesign(scores.rows, scores.columns + 1), scores_(exampleCount, axisCount) {
        for (std::size_t first = 0; first < exampleCount; first += blockExamples) {
            PaddedMatrix& block =
                transposedBlocks_.emplace_back(axisCount, std::min(blockExamples, exampleCount - first));
            for (std::size_t i = 0; i < block.getColumnCount(); ++i) {
                *std::ranges::copy(scores.getRow(first + i), scores_[first + i]).out = 1;
                for (std::size_t j = 0; j < axisCount; ++j)
                    block[j][i] = scores_[first + i][j];
            }
        }
    }

    void computeMargins(const PaddedMatrix& weights, PaddedMatrix& margins) const override {
        for (std::size_t b = 0; b < transposedBlocks_.size(); ++b) {
            kernels::multiply({weights.getRowCount(), axisCount, transposedBlocks_[b].getColumnCount()},
                              weights.getView(0), transposedBlocks_[b].getView(0),
                              margins.getView(0, b * blockExamples), kernels::Write::Replace);
        }
    }

    void computeGradients(const PaddedMatrix& residuals, PaddedMatrix& gradients) const override {
        kernels::multiply({residuals.getRowCount(), exampleCount, axisCount}, residuals.getView(0), scores_.getView(0),
                          gradients.getView(0), kernels::Write::Replace);
    }

protected:
    [[nodiscard]] const PaddedMatrix& getScores() const { return scores_; }

private:
    static constexpr std::size_t blockExamples = 320;

    PaddedMatrix scores_;
    std::vector<PaddedMatrix> transposedBlocks_; ///< Contiguous blocks, which the processor can prefetch.
};

/// For few examples. There are no more principal axes than examples, and one diagonal preconditions every problem.
class PrincipalAxesDesign final : public DenseDesign {
public:
    explicit PrincipalAxesDesign(const Svd& svd) : DenseDesign(svd.scores), axes_(makePaddedMatrix(svd.axes)) {
        for (const double value : svd.singularValues)
            variances_.push_back(float(value * value / double(exampleCount)));
    }

    [[nodiscard]] bool hasAdaptivePreconditioner() const override { return false; }

    [[nodiscard]] LogisticPreconditioner makePreconditioner(const PaddedMatrix& /*curvatures*/,
                                                            std::size_t /*groupSize*/) const override {
        return [this](std::size_t, float totalCurvature, std::span<const float> gradient, std::span<float> out) {
            for (std::size_t j = 0; j < variances_.size(); ++j)
                out[j] = gradient[j] / (1 + totalCurvature * variances_[j]);
            out.back() = gradient.back() / totalCurvature;
        };
    }

    [[nodiscard]] PaddedMatrix convertAxisWeights(const PaddedMatrix& axisWeights) const override {
        PaddedMatrix weights(axisWeights.getRowCount(), axes_.getColumnCount());
        kernels::multiply({axisWeights.getRowCount(), axes_.getRowCount(), axes_.getColumnCount()},
                          axisWeights.getView(0), axes_.getView(0), weights.getView(0), kernels::Write::Replace);
        return weights;
    }

private:
    PaddedMatrix axes_;            ///< Without the intercept.
    std::vector<float> variances_; ///< The mean squared score on each of them.
};

/// For many examples. A group of problems shares a Hessian, from examples sampled in proportion to their curvature.
class SampledHessianDesign final : public DenseDesign {
public:
    using DenseDesign::DenseDesign;

    [[nodiscard]] LogisticPreconditioner makePreconditioner(const PaddedMatrix& curvatures,
                                                            std::size_t groupSize) const override {
        std::vector<Cholesky> factors;
        for (std::size_t first = 0; first < curvatures.getRowCount(); first += groupSize) {
            std::vector<float> means(exampleCount);
            for (std::size_t q = first; q < first + groupSize; ++q)
                asEigen(std::span(means)) += asEigen(curvatures.getRow(q)) / float(groupSize);
            factors.emplace_back(estimateHessian(means));
        }
        return [factors = std::move(factors), groupSize](std::size_t problem, float, std::span<const float> gradient,
                                                         std::span<float> out) {
            const DoubleMatrix rightSide{1, gradient.size(), {gradient.begin(), gradient.end()}};
            std::ranges::copy(factors[problem / groupSize].solve(rightSide).values, out.begin());
        };
    }

private:
    [[nodiscard]] DoubleMatrix estimateHessian(std::span<const float> curvatures) const {
        const double quantum =
            std::accumulate(curvatures.begin(), curvatures.end(), 0.0) / double(hessianExamplesPerAxis * axisCount);
        std::vector<std::pair<const float*, float>> sample;
        double accumulated = 0;
        for (std::size_t i = 0; i < exampleCount; ++i) {
            if (curvatures[i] >= quantum) {
                sample.emplace_back(getScores()[i], std::sqrt(curvatures[i]));
                continue;
            }
            accumulated += curvatures[i];
            if (accumulated >= quantum) {
                accumulated -= quantum;
                sample.emplace_back(getScores()[i], std::sqrt(quantum));
            }
        }
        DoubleMatrix hessian{axisCount, axisCount};
        Panels<float> panels;
        constexpr std::size_t blockSize = 160;
        for (std::size_t first = 0; first < sample.size(); first += blockSize) {
            panels.pack(axisCount, std::min(blockSize, sample.size() - first), [&](std::size_t j, std::size_t k) {
                return sample[first + k].first[j] * sample[first + k].second;
            });
            panels.addLowerProduct(panels, 1, {hessian.values.data(), axisCount}, {});
        }
        // The relative term outweighs the rounding errors, which could make it indefinite.
        for (std::size_t j = 0; j < axisCount; ++j)
            hessian(j, j) += 1 + 1e-4 * hessian(j, j);
        return hessian;
    }
};

/// For sparse codes. A problem's preconditioner is the diagonal of its Hessian after weighted centring.
class SparseDesign final : public LogisticDesign {
public:
    explicit SparseDesign(SparseMatrix rows)
        : LogisticDesign(rows.getRowCount(), rows.width + 1), rows_(std::move(rows)) {}

    void computeMargins(const PaddedMatrix& weights, PaddedMatrix& margins) const override {
        const PaddedMatrix byAxis = computeTranspose(weights);
        const std::size_t problemCount = weights.getRowCount();
        PaddedMatrix sums(floatsPerCacheLine, problemCount);
        for (std::size_t first = 0; first < exampleCount; first += sums.getRowCount()) {
            const std::size_t count = std::min(sums.getRowCount(), exampleCount - first);
            for (std::size_t i = 0; i < count; ++i) {
                std::ranges::copy(byAxis.getRow(axisCount - 1), sums[i]);
                kernels::addRows(rows_.getRow(first + i), 1, byAxis.getView(0), problemCount, sums[i]);
            }
            for (std::size_t q = 0; q < problemCount; ++q) {
                for (std::size_t i = 0; i < count; ++i)
                    margins[q][first + i] = sums[i][q];
            }
        }
    }

    void computeGradients(const PaddedMatrix& residuals, PaddedMatrix& gradients) const override {
        gradients = sumColumns(residuals, columns_);
    }

    [[nodiscard]] LogisticPreconditioner makePreconditioner(const PaddedMatrix& curvatures,
                                                            std::size_t /*groupSize*/) const override {
        SparseMatrix squares = columns_;
        for (float& value : squares.values)
            value *= value;
        return [sums = sumColumns(curvatures, columns_), squareSums = sumColumns(curvatures, squares)](
                   std::size_t q, float, std::span<const float> gradient, std::span<float> out) {
            const float total = sums.getRow(q).back();
            out.back() = gradient.back() / total;
            for (std::size_t j = 0; j + 1 < out.size(); ++j) {
                const float mean = sums[q][j] / total;
                out[j] =
                    (gradient[j] - mean * gradient.back()) / (1 + std::max(squareSums[q][j] - mean * sums[q][j], 0.0F));
                out.back() -= mean * out[j];
            }
        };
    }

private:
    /// `values` times the matrix with these columns and a last column of ones.
    [[nodiscard]] PaddedMatrix sumColumns(const PaddedMatrix& values, const SparseMatrix& columns) const {
        const std::size_t problemCount = values.getRowCount();
        PaddedMatrix byExample(exampleCount, problemCount);
        for (std::size_t i = 0; i < exampleCount; ++i) {
            for (std::size_t q = 0; q < problemCount; ++q)
                byExample[i][q] = values[q][i];
        }
        PaddedMatrix sums(axisCount, problemCount);
        for (std::size_t j = 0; j + 1 < axisCount; ++j)
            kernels::addRows(columns.getRow(j), 1, byExample.getView(0), problemCount, sums[j]);
        for (std::size_t q = 0; q < problemCount; ++q)
            sums[axisCount - 1][q] = asEigen(values.getRow(q)).sum();
        return computeTranspose(sums);
    }

    SparseMatrix rows_;
    SparseMatrix columns_ = rows_.getTranspose();
};

} // namespace

PaddedMatrix LogisticDesign::convertAxisWeights(const PaddedMatrix& axisWeights) const {
    PaddedMatrix weights(axisWeights.getRowCount(), axisCount - 1);
    for (std::size_t q = 0; q < weights.getRowCount(); ++q)
        std::copy_n(axisWeights[q], axisCount - 1, weights[q]);
    return weights;
}

std::unique_ptr<LogisticDesign> makeLogisticDesign(DoubleMatrix matrix, const TaskContext& task) {
    centreColumns(matrix);
    if (matrix.rows >= minManyExamples && matrix.rows >= hessianExamplesPerAxis * matrix.columns)
        return std::make_unique<SampledHessianDesign>(matrix);
    return std::make_unique<PrincipalAxesDesign>(computeTruncatedSvd(matrix, task));
}

std::unique_ptr<LogisticDesign> makeLogisticDesign(SparseMatrix matrix) {
    return std::make_unique<SparseDesign>(std::move(matrix));
}

} // namespace sparselens
