#include "core/factor/learner.h"

#include "core/base/memory.h"
#include "core/factor/checkpoint.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace sparselens {
namespace {

/// The interval between checks of the objective, in units of Schedule::getAge().
constexpr double roundAge = 0.15;
/// Lambda tracks a target sparsity until this fraction of the final age. The dictionary then converges with lambda
/// fixed.
constexpr double steeringAge = 0.75;
/// A warm start skips the noisy early iterations, which would destroy its dictionary. This too is a fraction.
constexpr double warmAge = 0.6;
// The dictionary's gradient is proportional to the residual, and so to lambda: under a very small one the dictionary
// stalls at its initial value. So such a fit uses continuation, with stages of decreasing lambda. These are fractions
// of the mean reach.
constexpr double minDirectLambda = 0.005;
constexpr double firstStageLambda = 0.02;
constexpr double stageRatio = 4;
/// The objective is summed from float32 terms.
constexpr double roundingNoise = 1e-7;

/// When a periodic task that has run since `start` is next due. However slow it is, it takes a tenth of the time at
/// most, unless `intervalSeconds` is 0.
std::chrono::steady_clock::time_point computeNextTime(double intervalSeconds,
                                                      std::chrono::steady_clock::time_point start) {
    const auto now = std::chrono::steady_clock::now();
    return intervalSeconds > 0
               ? now + std::chrono::microseconds(std::int64_t(1e6 * intervalSeconds)) + 10 * (now - start)
               : now;
}

} // namespace

Learner::Learner(const RowSource& source, const ProblemScale& scale, const FitOptions& options,
                 const FitRunOptions& runOptions, const TaskContext& task)
    : source_(source), scale_(scale), options_(options), runOptions_(runOptions), task_(task),
      schedule_(source, options, now_.clock), solver_(source, createSolverState(), *runOptions.communicator, task),
      nextCheckpoint_(computeNextTime(runOptions.checkpointSeconds, std::chrono::steady_clock::now())),
      nextPreview_(computeNextTime(runOptions.previewSeconds.value_or(0), std::chrono::steady_clock::now())) {
    if (schedule_.hasManyPasses())
        solver_.cacheRowsIfSmall();
}

double Learner::getRequestedLambda() const {
    return options_.active ? 0 : scale_.toSolverLambda(options_.lambda);
}

SolverState Learner::createSolverState() {
    const double finalAge = schedule_.getFinalAge();
    now_ = {{runOptions_.warmStart ? warmAge * finalAge : 0}, getRequestedLambda(), finalAge, finalAge - roundAge};
    if (!options_.active && now_.lambda < minDirectLambda * source_.getMeanReach())
        now_.lambda = firstStageLambda * source_.getMeanReach();
    if (options_.sparsity) {
        search_.emplace(*options_.sparsity, source_.getMaxReach());
        now_.lambda = runOptions_.warmStart ? scale_.toSolverLambda(runOptions_.warmStart->getLambda())
                                            : search_->getInitialLambda();
    }
    SolverState solver = createInitialState(source_, options_, runOptions_.warmStart, schedule_.revisitsWords());
    if (!runOptions_.checkpoint.empty())
        unpackCheckpoint(runOptions_.checkpoint, solver, state_);

    std::array<double, 2> moments{double(solver.iterations), double(solver.iterations * solver.iterations)};
    runOptions_.communicator->sum(std::span<double>(moments));
    if (moments[0] * moments[0] != double(runOptions_.communicator->size()) * moments[1])
        throw Error(
            "the processes do not see the same checkpoint; write the model to a directory that all of them share");
    return solver;
}

void Learner::checkCodesMemory(double sparsity) const {
    const double nonZeros = (1 - sparsity) * double(source_.getRowCount()) * double(options_.dimensions);
    checkAvailableMemory(nonZeros * (sizeof(float) + sizeof(std::uint32_t)) * (schedule_.revisitsWords() ? 2 : 1),
                         "the codes", "choose a larger lambda or sparsity, or fewer words");
}

void Learner::emitCheckpoint() {
    if (!runOptions_.saveCheckpoint || !runOptions_.communicator->isRoot())
        return;
    const auto start = std::chrono::steady_clock::now();
    runOptions_.saveCheckpoint(packCheckpoint(solver_.getState(), state_));
    nextCheckpoint_ = computeNextTime(runOptions_.checkpointSeconds, start);
}

void Learner::emitPreview(double fraction) {
    const auto start = std::chrono::steady_clock::now();
    constexpr std::size_t maxPreviewRows = 50'000;
    auto [rows, codes] = solver_.copyRecentCodes(maxPreviewRows);
    task_.onProgress({"Fitting",
                      fraction,
                      {},
                      std::make_shared<const Embedding>(source_.getRowInfo()->labels.selectRows(rows),
                                                        scale_.toUserUnits(std::move(codes)))});
    nextPreview_ = computeNextTime(runOptions_.previewSeconds.value_or(0), start);
}

void Learner::iterate() {
    const double lambdaFactor = schedule_.getLambdaFactor(now_.lambda);
    TracePoint point = solver_.codeBatch(schedule_.planBatch(float(lambdaFactor * now_.lambda)));
    point.lambda = lambdaFactor * now_.lambda;
    // The number of non-zeros falls roughly with this power of lambda.
    const double sparsity = 1 - std::min((1 - point.sparsity) * std::pow(lambdaFactor, 0.7), 1.0);
    // The first batches give an estimate of the code density.
    if (state_.trace.size() < 3)
        checkCodesMemory(options_.sparsity.value_or(sparsity));
    state_.trace.push_back(point);
    const double fraction = std::min(schedule_.getAge() / now_.expectedAge, 1.0);
    task_.report("Fitting", fraction, scale_.toUserUnits(point));
    if (runOptions_.previewSeconds && task_.onProgress && std::chrono::steady_clock::now() >= nextPreview_)
        emitPreview(fraction);
    if (search_ && schedule_.getAge() < steeringAge * schedule_.getFinalAge())
        now_.lambda = search_->steer({.sparsity = sparsity, .lambda = now_.lambda});
    solver_.updateDictionary(schedule_.advance(point));
}

std::optional<double> Learner::computeRoundGain() {
    // A fit keeps its initial measure of the objective, so that rounds are comparable.
    const bool isExact = now_.lastCheck ? now_.lastCheck->isExact : schedule_.isExact();
    const LearnerState::Check check{
        schedule_.getAge(), isExact ? state_.trace.back() : solver_.probe({float(now_.lambda), 0.02F}), isExact};
    const auto before = std::exchange(now_.lastCheck, check);
    if (!before || before->point.lambda != check.point.lambda)
        return std::nullopt;
    return (1 - check.point.objective / before->point.objective) * roundAge / (check.age - before->age);
}

bool Learner::reduceLambda() {
    const double requested = getRequestedLambda();
    if (search_ || now_.lambda <= requested)
        return false;
    now_.lambda = std::max(requested, now_.lambda / stageRatio);
    return true;
}

std::vector<TracePoint> Learner::getTrace() const {
    return {std::from_range,
            state_.trace | std::views::transform([this](TracePoint point) { return scale_.toUserUnits(point); })};
}

bool Learner::descend() {
    while (solver_.getState().iterations < options_.maxIterations) {
        if (!now_.converged && solver_.getState().iterations > 0 && std::chrono::steady_clock::now() >= nextCheckpoint_)
            emitCheckpoint();
        iterate();
        if (schedule_.getAge() < now_.nextCheck)
            continue;
        const std::optional<double> gain = computeRoundGain();
        const double threshold =
            options_.tolerance * schedule_.getGainFactor(now_.lastCheck->isExact, 1 - state_.trace.back().sparsity);
        // Greedy codes are not optimal, so their objective can rise again.
        if (gain && (options_.active ? *gain : std::abs(*gain)) < std::max(threshold, roundingNoise) && !reduceLambda())
            return true;
        now_.nextCheck = schedule_.getAge() + roundAge;
        // Gains shrink roughly with the square of the age.
        now_.expectedAge =
            std::max(now_.nextCheck, schedule_.getAge() * std::sqrt(std::abs(gain.value_or(0)) / threshold));
    }
    return false;
}

bool Learner::run() {
    const auto withLambda = [](TracePoint point, double lambda) {
        point.lambda = lambda; // The solver's value is rounded to float32.
        return point;
    };
    const auto exactly = [&](double lambda) { return withLambda(solver_.codeExactly(float(lambda)), lambda); };
    const auto onSample = [&](double lambda) { return withLambda(solver_.probe({float(lambda), 0.002F}), lambda); };

    if (!now_.converged) {
        now_.converged = descend();
        // With so many words, the last pass can be most of the work.
        if (!schedule_.revisitsWords())
            emitCheckpoint();
    }
    bool converged = *now_.converged;
    if (!search_) {
        solver_.removeDuplicateAtoms();
        state_.trace.push_back(exactly(getRequestedLambda()));
        return converged;
    }
    // The dictionary must have been learnt with nearly the lambda of the final codes.
    constexpr int maxCorrections = 16;
    for (int correction = 0; converged; ++correction) {
        const double settled = search_->converge(now_.lambda, onSample).lambda;
        if (std::abs(settled / now_.lambda - 1) < 0.03) {
            now_.lambda = settled;
            break;
        }
        now_.lambda = search_->correct(onSample(now_.lambda), settled);
        now_.nextCheck = schedule_.getAge();
        converged = descend() && correction < maxCorrections;
    }
    solver_.removeDuplicateAtoms();
    state_.trace.push_back(search_->converge(now_.lambda, exactly));
    return converged;
}

} // namespace sparselens
