#pragma once

#include "core/factor/lambda_search.h"
#include "core/factor/schedule.h"

#include <chrono>

namespace sparselens {

/// A Learner's state, excluding that of its solver.
struct LearnerState {
    struct Check {
        double age;
        TracePoint point;
        bool isExact;
    };

    struct Convergence {
        Schedule::Clock clock;
        double lambda = 0;
        double expectedAge = 1; ///< The estimated Schedule age at termination.
        double nextCheck = 0;
        std::optional<Check> lastCheck = {};
        std::optional<bool> converged = {}; ///< Set once the first descent has ended.
    };

    Convergence convergence;
    std::vector<TracePoint> trace = {};
};

/// Runs the solver according to the schedule, and tests for convergence of the dictionary.
class Learner {
public:
    /// `scale` converts between the units of `source` and those of the options and of the reported trace.
    Learner(const RowSource& source, const ProblemScale& scale, const FitOptions& options,
            const FitRunOptions& runOptions, const TaskContext& task);

    /// Learns the dictionary, then codes every word exactly. Returns false if the iteration limit was reached first.
    bool run();

    [[nodiscard]] Solver& getSolver() { return solver_; }
    /// Its last point is exact.
    [[nodiscard]] std::vector<TracePoint> getTrace() const;

private:
    /// Iterates until the objective converges or the iteration limit is reached. Returns whether it converged.
    bool descend();
    /// Moves to the next stage of the continuation. False if the requested lambda has been reached.
    bool reduceLambda();
    /// In the units of the solver.
    [[nodiscard]] double getRequestedLambda() const;
    void iterate();
    void checkCodesMemory(double sparsity) const;
    void emitCheckpoint();
    void emitPreview(double fraction);
    /// The relative decrease of the objective in a round, or nullopt if it is not comparable with the previous round.
    std::optional<double> computeRoundGain();
    /// The initial state, or the checkpoint's. Also sets state_.
    SolverState createSolverState();

    const RowSource& source_;
    ProblemScale scale_;
    const FitOptions& options_;
    const FitRunOptions& runOptions_;
    const TaskContext& task_;
    LearnerState state_;
    LearnerState::Convergence& now_ = state_.convergence;
    Schedule schedule_;
    std::optional<LambdaSearch> search_;
    Solver solver_;
    std::chrono::steady_clock::time_point nextCheckpoint_;
    std::chrono::steady_clock::time_point nextPreview_;
};

} // namespace sparselens
