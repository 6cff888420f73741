#pragma once

#include "core/schema/step_descriptor.h"

namespace sparselens {

/// Encodes vectors with its first input, a model, and reports the FVU, the L0 and the fraction of dead dimensions.
extern const StepDescriptor reconstructionKind;

} // namespace sparselens
