#pragma once

#include "core/schema/step_descriptor.h"

namespace sparselens {

Step makeNormalizeStep(Normalization normalization);
extern const StepDescriptor normalizeKind;

/// The normalisation in the stored settings of a step that has one for all its inputs, if it is set.
std::optional<Normalization> findStoredNormalization(const Json& settings);

} // namespace sparselens
