#pragma once

#include "core/schema/step_descriptor.h"

namespace sparselens {

/// The manual's page of every kind and its parameters, in Markdown.
std::string formatReference(std::span<const StepDescriptor* const> kinds);

} // namespace sparselens
