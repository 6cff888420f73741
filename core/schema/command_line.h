#pragma once

#include "core/schema/step_descriptor.h"

namespace sparselens {

/// The arguments of `sparselens` that repeat a step, given a path for each input and one for the output.
CommandLine buildCommandLine(const StepDescriptor& kind, const Json& settings, std::span<const std::string> inputs,
                             const std::string& output);

/// The same from the kind's command, inputs and parameters alone. An empty `output` is left out.
CommandLine buildDefaultCommandLine(const StepDescriptor& kind, const Json& settings,
                                    std::span<const std::string> inputs, const std::string& output);

/// Appends an option for each value in `arguments` of a parameter that is not positional.
void appendOptions(CommandLine& command, const StepDescriptor& kind, const Json& arguments);

} // namespace sparselens
