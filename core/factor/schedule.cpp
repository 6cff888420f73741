#include "core/factor/schedule.h"

#include <algorithm>
#include <cmath>

namespace sparselens {
namespace {

// These were tuned jointly, mainly on the workloads that tests/bench/factor.py lists for tuning.
constexpr double firstRowsPerAtom = 7;
constexpr double growthPerAge = 8;
constexpr double rowsPerAtomPerAge = 520;
constexpr double maxAffordableRows = 250e3;
constexpr double smallDictionary = 300;
constexpr double firstTolerance = 0.1;
constexpr double firstDamping = 0.2;
constexpr double firstTemperature = 0.9;
constexpr double largestMomentum = 0.9;
constexpr double firstJitter = 1.5;
/// Jitter and the reseeding of atoms unused in a batch both end at this age.
constexpr double earlyPhaseFraction = 0.7;
/// The dictionary's averaging window is about the fit's length divided by this value.
constexpr double averagingRate = 5;
/// The tolerance at which a small dictionary's effort and final age are 1.
constexpr double unitTolerance = 1e-3;

// Lambda starts at this multiple of its final value, but is not raised above a fraction of the mean reach. It decays
// over a fraction of the final age.
constexpr double firstLambdaFactor = 2.5;
constexpr double maxRaisedLambda = 0.15;
constexpr double lambdaDecayFraction = 0.55;

/// The number of batches in which a large dictionary reaches its final age, if their size is within the limits.
constexpr double largeBatchCount = 48;
/// An atom's curvature is averaged over this fraction of the rows coded so far.
constexpr double largeWindowFraction = 0.08;
constexpr double minLargeBatchRows = 1500;
constexpr double maxLargeBatchRows = 32000;

} // namespace

Schedule::Schedule(const RowSource& source, const FitOptions& options, Clock& clock)
    : words_(double(source.getRowCount())), atoms_(double(options.dimensions)), columns_(double(source.getWidth())),
      meanEnergy_(source.getMeanEnergy()), meanReach_(source.getMeanReach()), totalWeight_(source.getTotalWeight()),
      activeLimit_(options.active), isLarge_(options.dimensions > maxGramAtoms),
      effort_(
          std::clamp(std::sqrt((isLarge_ ? FitOptions().tolerance : unitTolerance) / options.tolerance), 0.2, 10.0)),
      finalAge_(isLarge_ ? 1 : std::clamp(std::pow(effort_, 0.8), 1.0, 3.0)), clock_(clock) {}

bool Schedule::revisitsWords() const {
    return words_ <= getRowsPerAge(0) || words_ <= std::min(effort_, 1.0) * maxAffordableRows;
}

double Schedule::getGrowth() const {
    return clock_.age < 1 ? std::pow(growthPerAge, clock_.age) : growthPerAge * std::pow(clock_.age, 1.5);
}

double Schedule::getFirstBatchRows() const {
    return firstRowsPerAtom * std::max(atoms_, 100.0);
}

std::size_t Schedule::getBatchBlocks() const {
    const double rows = isLarge_
                            ? std::clamp(getLargeRowsPerAge() / largeBatchCount, minLargeBatchRows, maxLargeBatchRows)
                            : getFirstBatchRows() * getGrowth();
    return std::size_t(std::ceil(std::min(rows, words_) / CodeBlock::capacity));
}

double Schedule::getJitter() const {
    if (isLarge_)
        return 0;
    // A batch that holds most of the words has too little sampling noise.
    const double fraction = std::min(1.0, 1.4 * getFirstBatchRows() / words_);
    return firstJitter * fraction * fraction * std::max(0.0, 1 - clock_.age / earlyPhaseFraction);
}

bool Schedule::isExact() const {
    return double(getBatchBlocks() * CodeBlock::capacity) >= words_ && getJitter() < 0.01;
}

double Schedule::getGainFactor(bool isExactGain, double density) const {
    // A large dictionary has few words for each atom, so its later gains are mostly overfitting.
    if (isLarge_)
        return activeLimit_ ? 300 : 30;
    // Full batches imply a small problem, where further iterations are cheap. Dense codes converge slowly, so small
    // gains accumulate.
    const double factor = isExactGain ? std::clamp(0.1 / density, 0.3, 1.0) : 3;
    // The objective of greedy codes is noisier.
    return activeLimit_ ? 10 * factor : factor;
}

double Schedule::getLambdaFactor(double lambda) const {
    const double first = lambda > 0 ? std::clamp(maxRaisedLambda * meanReach_ / lambda, 1.0, firstLambdaFactor) : 1;
    return std::pow(first, std::max(0.0, 1 - clock_.age / (lambdaDecayFraction * finalAge_)));
}

double Schedule::getShrinkage() const {
    // The universal threshold, sqrt(2 ln p) times the residual's standard deviation, limited so that shrinking K
    // coefficients at most doubles the squared error.
    const double relativeSquare = std::min(2 * std::log(atoms_) / columns_, 1 / double(activeLimit_.value_or(1)));
    const double squaredError = 2 * clock_.lastObjective.value_or(0.3 * meanEnergy_);
    return std::max(0.0, 1 - clock_.age / finalAge_) * std::sqrt(relativeSquare * squaredError * totalWeight_);
}

Batch Schedule::planBatch(float lambda) const {
    const float jitter = isExact() ? 0 : float(getJitter());
    if (activeLimit_)
        return {getBatchBlocks(), {float(getShrinkage()), 0, true}, jitter};
    // The tolerance is relative to lambda, but the error must be small relative to the codes, which do not shrink with
    // lambda.
    const double slack = std::clamp(std::sqrt(0.2 * std::sqrt(2 * meanEnergy_) / lambda), 1.0, 3.0);
    // Once the dictionary's steps are small, codes at a loose tolerance would not respond to them.
    const double tolerance = slack * firstTolerance / std::sqrt(getGrowth()) * std::pow(0.97, clock_.exactIterations);
    return {getBatchBlocks(), {lambda, float(std::max(tolerance, 1e-3)), true}, jitter};
}

double Schedule::getLargeRowsPerAge() const {
    // Each atom needs enough samples, unless that takes many passes. Beyond that, the budget grows as the coding cost
    // per word falls. A fit with an L1 penalty minimises the objective of these words, so it takes more passes.
    const double budget = 1e8 / std::sqrt(atoms_ * columns_);
    if (!activeLimit_)
        return effort_ * std::max(std::min(500 * atoms_, 25 * words_), 3 * budget);
    return effort_ * std::max({std::min(30 * atoms_, 5 * words_), std::min(100 * atoms_, words_), budget});
}

double Schedule::getRowsPerAge(double density) const {
    if (isLarge_)
        return getLargeRowsPerAge();
    // Each atom needs enough samples. Beyond that, the budget grows as the coding cost per word falls.
    const double cost = atoms_ * (columns_ + 12 * density * atoms_);
    // Few words let a dictionary fit them more closely, which takes longer.
    const double smallInputFactor = std::clamp(std::pow(50e3 / words_, 0.15), 1.0, 1.3);
    const double budget = std::min(smallInputFactor * 3.5e7 / std::sqrt(cost), maxAffordableRows);
    // Among many atoms, neighbours compensate for one with fewer samples. Those of very sparse codes also interact
    // less.
    const double fraction = std::clamp(std::pow(smallDictionary / atoms_, 0.3), 0.6, 1.0) *
                            (density > 0 ? std::clamp(50 * density + 0.5, 0.7, 1.0) : 1);
    // With many more columns than atoms, the atoms interact little and converge sooner.
    const double crowding = std::clamp(std::pow(atoms_ / columns_, 0.1), 0.85, 1.0);
    // Greedy codes have no warm start, so each costs about twice as much.
    return (activeLimit_ ? 0.4 : 1) * effort_ * std::max(crowding * fraction * rowsPerAtomPerAge * atoms_, budget);
}

bool Schedule::hasObjectiveRisen(const TracePoint& point) const {
    return clock_.lastExact && point.lambda <= clock_.lastExact->lambda &&
           point.objective > clock_.lastExact->objective;
}

double Schedule::getMomentum(const TracePoint& point, double rows) const {
    if (clock_.age == 0 || hasObjectiveRisen(point))
        return 0;
    // The squared angle by which sampling alone moves an atom. Momentum multiplies it by 1 / (1 - momentum), and
    // that product is the temperature.
    const double unexplained = point.objective / std::max(meanEnergy_ - point.objective, 1e-6 * meanEnergy_);
    const double noise = unexplained * atoms_ * (1 / rows - 1 / words_);
    return std::clamp(1 - noise * getGrowth() / firstTemperature, 0.0, largestMomentum);
}

Update Schedule::planUpdate(const TracePoint& point, double rows) const {
    const double density = 1 - point.sparsity;
    // The denser the codes, the more the atoms depend on each other.
    return {.sweeps = density < 0.01 ? 1 : 2 * std::size_t(1 + 6 * density),
            .damping = float(firstDamping / getGrowth()),
            .momentum = float(getMomentum(point, rows)),
            .reseeds = isExact() || clock_.age < earlyPhaseFraction};
}

Update Schedule::planLargeUpdate(const TracePoint& point, double rows) const {
    // Both dampings and the momentum follow the batch's sampling noise, which is 0 if it has all words.
    const double unsampledFraction = 1 - rows / words_;
    const double noise = unsampledFraction * atoms_ / rows;
    const double windowRows = largeWindowFraction * clock_.age * getLargeRowsPerAge();
    return {.sweeps = 1,
            .damping = float(std::clamp(0.5 * noise, 0.05, 0.5)),
            .momentum = clock_.age == 0 || hasObjectiveRisen(point) ? 0 : float(std::clamp(1 - 4 * noise, 0.0, 0.6)),
            .reseeds = isExact() || clock_.age < earlyPhaseFraction,
            .usageDecay = float(unsampledFraction * windowRows / (windowRows + rows))};
}

Update Schedule::advance(const TracePoint& point) {
    const double rows = std::min(double(getBatchBlocks() * CodeBlock::capacity), words_);
    // With few words, the dictionary update dominates the cost of an iteration, so their number is limited.
    const double work =
        isLarge_ ? std::max(rows / getLargeRowsPerAge(), 1 / (100 * effort_))
                 : std::max(std::max({rows, 5 * atoms_, 500.0}) / getRowsPerAge(1 - point.sparsity), 1.0 / 500);
    Update update = isLarge_ ? planLargeUpdate(point, rows) : planUpdate(point, rows);
    update.fractionOfAverage = rows >= words_ ? 1 : float(std::min(1.0, averagingRate * work / (clock_.age + work)));

    if (isExact()) {
        clock_.lastExact = point;
        ++clock_.exactIterations;
    }
    clock_.lastObjective = point.objective;
    clock_.age += work;
    return update;
}

} // namespace sparselens
