#pragma once

#include "core/factor/solver.h"

namespace sparselens {

/// Sets the parameters of each iteration as a function of getAge(), the normalised work done.
///
/// Early iterations use small batches, a loose coding tolerance and large steps: they are cheap, and their noise lets
/// the dictionary escape poor local minima. The batches then grow until they hold every word and the noise vanishes. A
/// large dictionary, of more than maxGramAtoms atoms, keeps its batch size and is damped more and more instead.
///
/// Early codes are also sparser and more shrunk than the final ones. That pulls the atoms toward clusters of words,
/// which different seeds agree on.
class Schedule {
public:
    struct Clock {
        double age = 0;
        std::size_t exactIterations = 0;
        std::optional<TracePoint> lastExact = {};
        std::optional<double> lastObjective = {};
    };

    /// Advances `clock`, which the caller owns.
    Schedule(const RowSource& source, const FitOptions& options, Clock& clock);

    /// Whether there are few enough words for a fit to code them repeatedly.
    [[nodiscard]] bool revisitsWords() const;
    /// Whether a fit is guaranteed several passes over all words.
    [[nodiscard]] bool hasManyPasses() const { return 4 * words_ <= finalAge_ * getRowsPerAge(0.1); }

    /// The normalised work done so far.
    [[nodiscard]] double getAge() const { return clock_.age; }
    /// The age at which the noise has decayed enough for a fit to stop. It is at least 1.
    [[nodiscard]] double getFinalAge() const { return finalAge_; }
    /// Whether each batch is all words without jitter, so that objectives are comparable.
    [[nodiscard]] bool isExact() const;
    /// The multiple of the tolerance below which a round's relative gain ends a fit. `isExactGain` is whether the gain
    /// is over all words rather than a sample.
    [[nodiscard]] double getGainFactor(bool isExactGain, double density) const;

    /// The factor by which the next batch's lambda exceeds the fit's `lambda`.
    [[nodiscard]] double getLambdaFactor(double lambda) const;
    /// For greedy codes, `lambda` is replaced by a shrinkage that decays to 0.
    [[nodiscard]] Batch planBatch(float lambda) const;
    /// Returns the dictionary update parameters after a batch with result `point`. Increases getAge().
    Update advance(const TracePoint& point);

private:
    [[nodiscard]] double getGrowth() const;
    [[nodiscard]] double getFirstBatchRows() const;
    [[nodiscard]] double getMomentum(const TracePoint& point, double rows) const;
    [[nodiscard]] std::size_t getBatchBlocks() const;
    [[nodiscard]] double getJitter() const;
    [[nodiscard]] double getShrinkage() const;
    [[nodiscard]] double getRowsPerAge(double density) const;
    [[nodiscard]] double getLargeRowsPerAge() const;
    [[nodiscard]] Update planUpdate(const TracePoint& point, double rows) const;
    [[nodiscard]] Update planLargeUpdate(const TracePoint& point, double rows) const;
    [[nodiscard]] bool hasObjectiveRisen(const TracePoint& point) const;

    double words_;
    double atoms_;
    double columns_;
    double meanEnergy_;
    double meanReach_;
    double totalWeight_;
    std::optional<std::size_t> activeLimit_;
    bool isLarge_;
    // A tighter tolerance slows the annealing, and continues it to a lower noise.
    double effort_;
    double finalAge_;
    Clock& clock_;
};

} // namespace sparselens
