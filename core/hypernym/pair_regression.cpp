#include "core/hypernym/pair_regression.h"

#include "core/base/parallel.h"
#include "core/hypernym/pair_design.h"
#include "core/numeric/blas.h"
#include "core/numeric/products.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace sparselens {
namespace {

using Margins = PairDesign::Values;

/// The sum of `visitRow(i)` over the rows of a matrix, in a fixed order.
double sumOverRows(const PaddedMatrix& matrix, const std::function<float(std::size_t)>& visitRow) {
    std::vector<float> terms(matrix.getRowCount());
    forEachBlockInParallel(terms.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            terms[i] = visitRow(i);
    });
    return std::accumulate(terms.begin(), terms.end(), 0.0);
}

/// target = keep * target + factor * other
void mixInto(PaddedMatrix& target, double keep, double factor, const PaddedMatrix& other) {
    sumOverRows(target, [&](std::size_t i) {
        return kernels::mix(float(keep), target[i], float(factor), other[i], target.getColumnCount(), target[i]);
    });
}

double computeInnerProduct(const PaddedMatrix& left, const PaddedMatrix& right) {
    return sumOverRows(left, [&](std::size_t i) { return kernels::dot(left[i], right[i], left.getColumnCount()); });
}

/// Newton's method, with conjugate gradients for each step. The features are unscaled and correlated, so they are
/// preconditioned by their exact block of the Hessian, and the pairs by its diagonal.
class PairNewton {
public:
    PairNewton(std::span<const PairExamples> examples, const SparseMatrix& candidates, std::size_t attributes,
               const TaskContext& task)
        : examples_(examples), design_(examples, candidates, attributes, task), task_(task),
          features_(examples.front().features.getRowCount()), weights_(attributes + 1, std::max(attributes, features_)),
          curvatures_(examples.size()) {
        double right = 0.5;
        double all = 1;
        for (const PairExamples& query : examples) {
            right += double(std::count(query.isRight.begin(), query.isRight.end(), true));
            all += double(query.isRight.size());
        }
        computeIntercept(weights_) = float(std::log(right / (all - right)));
        margins_ = design_.computeMargins(weights_);
    }

    PaddedMatrix run() {
        constexpr int maxSteps = 40;
        double loss = computeLossAt(weights_, margins_, 0);
        for (int step = 0; step < maxSteps; ++step) {
            task_.report("Training", 1 - std::pow(0.75, step));
            const double before =
                std::exchange(loss, moveAlong(computeNewtonDirection(computeDescentDirection()), loss));
            if (before - loss < 1e-4 * before)
                break;
        }
        return weights_;
    }

private:
    float& computeIntercept(PaddedMatrix& weights) const { return weights[weights.getRowCount() - 1][features_ - 1]; }
    float computeIntercept(const PaddedMatrix& weights) const {
        return weights[weights.getRowCount() - 1][features_ - 1];
    }

    void forEachQuery(const std::function<void(std::size_t)>& body) const {
        forEachBlockInParallel(examples_.size(), 8, [&](std::size_t begin, std::size_t end) {
            task_.throwIfCancelled();
            for (std::size_t q = begin; q < end; ++q)
                body(q);
        });
    }

    void addPenalty(PaddedMatrix& sum, double factor, const PaddedMatrix& weights) const {
        const float intercept = computeIntercept(sum);
        mixInto(sum, 1, factor, weights);
        computeIntercept(sum) = intercept;
    }

    /// The negative gradient. Also sets the curvatures and the preconditioner.
    PaddedMatrix computeDescentDirection() {
        std::vector<DoubleMatrix> blocks(examples_.size(), {features_, features_});
        PaddedMatrix descent = design_.multiplyTransposed([&](std::size_t q, Margins& residuals) {
            const PaddedMatrix& features = examples_[q].features;
            Margins weighted(residuals.size());
            curvatures_[q].resize(residuals.size());
            for (std::size_t k = 0; k < residuals.size(); ++k) {
                const float probability = 1 / (1 + std::exp(-margins_[q][k]));
                residuals[k] = float(examples_[q].isRight[k]) - probability;
                curvatures_[q][k] = probability * (1 - probability);
            }
            for (std::size_t f = 0; f < features_; ++f) {
                std::ranges::transform(features.getRow(f), curvatures_[q], weighted.begin(), std::multiplies());
                for (std::size_t g = 0; g <= f; ++g)
                    blocks[q](f, g) = blocks[q](g, f) = kernels::dot(weighted.data(), features[g], weighted.size());
            }
        });
        addPenalty(descent, -1, weights_);
        pairCurvatures_ = design_.multiplyTransposed([&](std::size_t q, Margins& values) { values = curvatures_[q]; });
        for (const DoubleMatrix& block : std::span(blocks).subspan(1))
            std::ranges::transform(blocks.front().values, block.values, blocks.front().values.begin(), std::plus());
        for (std::size_t f = 0; f < features_; ++f)
            blocks.front()(f, f) = blocks.front()(f, f) * (1 + 1e-5) + 1;
        featureBlock_.emplace(std::move(blocks.front()));
        return descent;
    }

    /// Returns the inner product of `residual` and `out`.
    double applyPreconditioner(const PaddedMatrix& residual, PaddedMatrix& out) const {
        const std::size_t last = residual.getRowCount() - 1;
        const DoubleMatrix solved = featureBlock_->solve({1, features_, {residual[last], residual[last] + features_}});
        std::ranges::copy(solved.values, out[last]);
        return sumOverRows(residual, [&](std::size_t i) {
            if (i < last) {
                std::ranges::transform(residual.getRow(i), pairCurvatures_.getRow(i), out[i],
                                       [](float value, float curvature) { return value / (1 + curvature); });
            }
            return kernels::dot(residual[i], out[i], out.getColumnCount());
        });
    }

    [[nodiscard]] PaddedMatrix computeNewtonDirection(PaddedMatrix residual) {
        constexpr int maxIterations = 30;
        PaddedMatrix direction(weights_.getRowCount(), weights_.getColumnCount());
        PaddedMatrix search = direction;
        PaddedMatrix curved = direction;
        double size = applyPreconditioner(residual, search);
        const double threshold = 0.02 * size;
        for (int iteration = 0; iteration < maxIterations && size > threshold; ++iteration) {
            design_.multiplyByHessian(curvatures_, search, curved);
            addPenalty(curved, 1, search);
            const double length = size / computeInnerProduct(search, curved);
            mixInto(direction, 1, length, search);
            mixInto(residual, 1, -length, curved);
            PaddedMatrix& preconditioned = curved;
            const double before = std::exchange(size, applyPreconditioner(residual, preconditioned));
            mixInto(search, size / before, 1, preconditioned);
        }
        return direction;
    }

    /// With the margins moved by `fraction` of `changes`.
    [[nodiscard]] double computeLossAt(const PaddedMatrix& weights, std::span<const Margins> changes,
                                       float fraction) const {
        std::vector<double> losses(examples_.size());
        forEachQuery([&](std::size_t q) {
            double loss = 0;
            for (std::size_t k = 0; k < changes[q].size(); ++k) {
                const float wrong =
                    (margins_[q][k] + fraction * changes[q][k]) * (examples_[q].isRight[k] ? -1.0F : 1.0F);
                loss += std::max(wrong, 0.0F) + std::log(1 + std::exp(-std::abs(wrong)));
            }
            losses[q] = loss;
        });
        const double intercept = computeIntercept(weights);
        return std::accumulate(losses.begin(), losses.end(),
                               (computeInnerProduct(weights, weights) - intercept * intercept) / 2);
    }

    /// Backtracking line search: halves the step until the loss decreases, and returns that loss.
    double moveAlong(const PaddedMatrix& direction, double loss) {
        const std::vector<Margins> changes = design_.computeMargins(direction);
        for (int halvings = 0; halvings < 20; ++halvings) {
            const float fraction = std::ldexp(1.0F, -halvings);
            PaddedMatrix moved = weights_;
            mixInto(moved, 1, fraction, direction);
            if (const double lower = computeLossAt(moved, changes, fraction); lower < loss) {
                weights_ = std::move(moved);
                forEachQuery([&](std::size_t q) {
                    std::ranges::transform(margins_[q], changes[q], margins_[q].begin(),
                                           [&](float margin, float change) { return margin + fraction * change; });
                });
                return lower;
            }
        }
        return loss;
    }

    std::span<const PairExamples> examples_;
    PairDesign design_;
    const TaskContext& task_;
    std::size_t features_;
    PaddedMatrix weights_;
    std::vector<Margins> margins_;
    std::vector<Margins> curvatures_;
    PaddedMatrix pairCurvatures_;
    std::optional<Cholesky> featureBlock_;
};

} // namespace

PaddedMatrix fitPairRegression(std::span<const PairExamples> examples, const SparseMatrix& candidateAttributes,
                               std::size_t attributes, const TaskContext& task) {
    return PairNewton(examples, candidateAttributes, attributes, task).run();
}

} // namespace sparselens
