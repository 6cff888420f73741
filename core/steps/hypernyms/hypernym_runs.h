#pragma once

// Declarations shared by the files of this directory.

#include "core/hypernym/coded_terms.h"
#include "core/steps/hypernyms/hypernym_step.h"

namespace sparselens {

/// The inputs for constructing a ranker.
struct RankerInputs {
    RankerSources sources;
    TermSources terms;
};

/// Sets only the inputs' vectors and codes.
RankerInputs getRankerInputs(const HypernymSettings& settings, std::span<const Input> inputs);
std::unique_ptr<HypernymRanker> makeRanker(const HypernymSettings& settings, const RankerInputs& rankerInputs,
                                           const RankerWeights& weights, const TaskContext& task);

void storeRanker(const RankerInputs& rankerInputs, const RankerWeights& weights, Result& result);
void storeTest(const HypernymTask& test, std::span<const TermList> predictions, Result& result);

Result runHypernyms(const HypernymSettings& settings, std::span<const Input> inputs, const TaskContext& task);
Result runAblation(const HypernymSettings& settings, std::span<const Input> inputs, const TaskContext& task);

} // namespace sparselens
