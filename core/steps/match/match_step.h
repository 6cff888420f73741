#pragma once

#include "core/schema/step_descriptor.h"

namespace sparselens {

/// Pairs the dimensions of two inputs. The array "best" has the correlations among the best pairs, in their order.
Step makeMatchStep();

extern const StepDescriptor matchKind;

} // namespace sparselens
