#include "core/eval/logistic.h"

#include "core/data/eigen.h"
#include "core/eval/logistic_kernels.h"

#include <cmath>

namespace sparselens {

/// Preconditioned Polak-Ribiere conjugate gradients, on all problems in lockstep.
class SharedLogistic::Run {
public:
    Run(const LogisticDesign& design, const PaddedMatrix& signedWeights)
        : design_(design), signedWeights_(signedWeights), problems_(signedWeights.getRowCount()),
          examples_(design.exampleCount), axes_(design.axisCount), states_(problems_) {
        penalty_.setOnes(Eigen::Index(axes_));
        penalty_[Eigen::Index(axes_) - 1] = 0;
        for (std::size_t q = 0; q < problems_; ++q)
            states_[q].totalCurvature =
                kernels::updateMargins(getExamples(q), marginSteps_[q], 0, examples_).totalCurvature;
    }

    /// Restarts the conjugate directions.
    void renewPreconditioner(std::size_t groupSize) {
        precondition_ = design_.makePreconditioner(curvatures_, groupSize);
        for (State& state : states_)
            state.decrement = 0;
    }

    /// Returns whether every problem had already converged.
    bool iterate() {
        design_.computeGradients(residuals_, gradients_);
        bool done = true;
        for (std::size_t q = 0; q < problems_; ++q) {
            if (!states_[q].done)
                chooseDirection(q);
            done &= states_[q].done;
        }
        if (done)
            return true;
        design_.computeMargins(directions_, marginSteps_);
        for (std::size_t q = 0; q < problems_; ++q) {
            if (!states_[q].done)
                searchLine(q);
        }
        return false;
    }

    Fits take(bool converged) { return {std::move(margins_), std::move(weights_), converged}; }

private:
    struct State {
        float totalCurvature = 0;
        /// gradient . preconditioned gradient: about twice the remaining decrease of the objective.
        float decrement = 0;
        float slope = 0; ///< Along the direction.
        bool done = false;
    };

    kernels::Examples getExamples(std::size_t q) {
        return {signedWeights_[q], margins_[q], residuals_[q], curvatures_[q]};
    }

    void chooseDirection(std::size_t q) {
        // Weights are then accurate to about 0.001, which is tighter than scikit-learn's default tolerance.
        constexpr float threshold = 1e-5F;
        State& state = states_[q];
        auto gradient = asEigen(gradients_.getRow(q)).array();
        auto scaled = asEigen(scaledGradients_.getRow(q)).array();
        auto direction = asEigen(directions_.getRow(q)).array();
        gradient += penalty_ * asEigen(weights_.getRow(q)).array();
        const float overlap = (gradient * scaled).sum();
        precondition_(q, state.totalCurvature, gradients_.getRow(q), scaledGradients_.getRow(q));
        const float decrement = (gradient * scaled).sum();
        const float keep = state.decrement > 0 ? std::max((decrement - overlap) / state.decrement, 0.0F) : 0;
        direction = keep * direction - scaled;
        state.slope = (gradient * direction).sum();
        if (state.slope >= 0) {
            direction = -scaled;
            state.slope = -decrement;
        }
        state.decrement = decrement;
        state.done = !(decrement > threshold);
    }

    /// Newton steps along the direction, with bisection where one would leave the bracket.
    void searchLine(std::size_t q) {
        State& state = states_[q];
        auto weights = asEigen(weights_.getRow(q)).array();
        const auto direction = asEigen(directions_.getRow(q)).array();
        const float penaltySlope = (penalty_ * weights * direction).sum();
        const float penaltyCurvature = (penalty_ * direction.square()).sum();

        float slope = state.slope;
        float curvature = penaltyCurvature + kernels::sumWeightedSquares(curvatures_[q], marginSteps_[q], examples_);
        float step = 0;
        float low = 0;
        float high = INFINITY;
        for (int trial = 0; trial < 20 && std::abs(slope) > 0.05F * -state.slope; ++trial) {
            float next = step - slope / curvature;
            if (!(next > low && next < high))
                next = std::isinf(high) ? 2 * low + 1 : (low + high) / 2;
            const auto along = kernels::updateMargins(getExamples(q), marginSteps_[q], next - step, examples_);
            step = next;
            slope = along.slope + penaltySlope + step * penaltyCurvature;
            curvature = along.curvature + penaltyCurvature;
            state.totalCurvature = along.totalCurvature;
            (slope < 0 ? low : high) = step;
        }
        weights += step * direction;
    }

    const LogisticDesign& design_;
    LogisticPreconditioner precondition_;
    const PaddedMatrix& signedWeights_;
    std::size_t problems_;
    std::size_t examples_;
    std::size_t axes_;
    std::vector<State> states_;
    Eigen::Array<float, 1, Eigen::Dynamic> penalty_;
    PaddedMatrix margins_{problems_, examples_};
    PaddedMatrix residuals_{problems_, examples_};
    PaddedMatrix curvatures_{problems_, examples_};
    PaddedMatrix marginSteps_{problems_, examples_};
    PaddedMatrix weights_{problems_, axes_};
    PaddedMatrix gradients_{problems_, axes_};
    PaddedMatrix scaledGradients_{problems_, axes_};
    PaddedMatrix directions_{problems_, axes_};
};

SharedLogistic::Fits SharedLogistic::fit(const PaddedMatrix& signedWeights, const TaskContext& task,
                                         std::size_t groupSize) const {
    constexpr int maxIterations = 2000;
    Run run(*design_, signedWeights);
    bool converged = false;
    for (int iteration = 0, nextRenewal = 0; iteration < maxIterations && !converged; ++iteration) {
        task.throwIfCancelled();
        if (iteration == nextRenewal) {
            run.renewPreconditioner(groupSize);
            nextRenewal = design_->hasAdaptivePreconditioner() ? 2 * iteration + 2 : maxIterations;
        }
        converged = run.iterate();
    }
    return run.take(converged);
}

} // namespace sparselens
