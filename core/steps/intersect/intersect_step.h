#pragma once

#include "core/schema/step_descriptor.h"

namespace sparselens {

struct IntersectSettings {
    std::size_t keep = 1; ///< The input whose vectors are kept, from 1.
};

/// Input `keptIndex`, from 0, on the words that all inputs have. The report has `inputs`; see reportLosses().
Step makeIntersectStep(std::size_t keptIndex = 0);
IntersectSettings parseIntersectSettings(const Json& stored);
/// The words that the kept input loses.
const Lexicon& getLostWords(const Result& result);
extern const StepDescriptor intersectKind;

} // namespace sparselens
