#pragma once

#include "core/schema/step_descriptor.h"

namespace sparselens {

/// Both indices are from 0.
Step makePredictStep(std::size_t sourceViewIndex, std::size_t targetViewIndex);

/// Predicts, for the second input's words, one view of the first input from another.
extern const StepDescriptor predictKind;

} // namespace sparselens
