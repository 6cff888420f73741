#pragma once

#include "core/io/autoencoders/checkpoint.h"
#include "core/schema/step_descriptor.h"

namespace sparselens {

/// Encodes its one input with a checkpoint, whose `weights` may also be its directory. The result is a model.
Step makeAutoencoderStep(const CheckpointFiles& files);

CheckpointFiles parseAutoencoderSettings(const Json& stored);
extern const StepDescriptor autoencoderKind;

/// The checkpoint as a model without rows, which only a step that encodes can take.
Input loadAutoencoderInput(const CheckpointFiles& files, const TaskContext& task);

} // namespace sparselens
