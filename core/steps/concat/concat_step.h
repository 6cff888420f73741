#pragma once

#include "core/schema/step_descriptor.h"
#include "core/steps/common/view_settings.h"

namespace sparselens {

/// One view for each input, whose unset normalisation means chooseScaleSafeNormalization(). The report has `inputs` as
/// reportLosses() adds them, each with its `fraction` of the sum of squares.
Step makeConcatStep(const std::vector<ViewSettings>& views);
std::vector<ViewSettings> parseConcatParts(const Json& stored);
extern const StepDescriptor concatKind;

} // namespace sparselens
