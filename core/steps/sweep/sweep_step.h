#pragma once

#include "core/steps/common/evaluation_step.h"
#include "core/steps/fit/fit_step.h"

namespace sparselens {

inline constexpr std::size_t maxSweepPoints = 500;

struct SweepSettings {
    std::vector<double> lambdas;
    std::vector<std::size_t> dimensions;
    std::size_t seeds = 1; ///< From 0.
    JointLexicon lexicon = JointLexicon::Shared;
    std::vector<ViewSettings> views = {};       ///< One for each input.
    std::vector<Step> evaluations = {};         ///< Of the kinds "similarity", "norms" and "brain".
    std::vector<std::size_t> activeCounts = {}; ///< The values of K, instead of `lambdas`.

    /// The lambdas or the values of K, in order.
    [[nodiscard]] std::vector<CodingRule> listCodingRules() const;
};

/// An evaluation without the intervals and tests, which a sweep does not show.
Step makeSweptEvaluation(const StepDescriptor& kind, EvaluationSettings settings);

/// Fits its inputs at every combination of the settings. For one seed and number of dimensions, each lambda or K starts
/// from the next smaller one's dictionary. The report has `measures`, and `points` with their `scores` in that order.
/// Only the dictionaries are kept. Throws Error for an empty or too large grid.
Step makeSweepStep(SweepSettings settings);
SweepSettings parseSweepSettings(const Json& settings);
extern const StepDescriptor sweepKind;
/// Sets the dimension count, lambda or K, and seed of `options` to those of a 0-based point of a sweep's report.
void applySweepPoint(const Json& report, std::size_t point, FitOptions& options);

/// The model at a 0-based point index of a sweep. The inputs are the sweep and then its inputs.
Step makeSweepModelStep(const Json& sweepSettings, std::size_t point);
std::size_t getSweptPointIndex(const Json& sweepModelSettings);
extern const StepDescriptor sweepModelKind;
/// The same model from the inputs alone, without a sweep result. Only the fits that the point depends on are run.
Result fitSweepPoint(const Json& sweepSettings, std::size_t point, std::span<const Input> inputs,
                     const TaskContext& task);

} // namespace sparselens
