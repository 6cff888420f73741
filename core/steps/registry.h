#pragma once

#include "core/schema/step_descriptor.h"

namespace sparselens {

/// Every kind, in the order of the help and the manual.
std::span<const StepDescriptor* const> listStepKinds();

/// Null for an unknown kind.
const StepDescriptor* findStepKind(std::string_view name);
/// Throws Error for such a kind.
const StepDescriptor& getStepKind(std::string_view name);

/// Throws Error for invalid input and Cancelled if stopped.
ResultPtr runStep(const Step& step, Inputs inputs, const TaskContext& task = {}, const FitExecution& execution = {});

} // namespace sparselens
