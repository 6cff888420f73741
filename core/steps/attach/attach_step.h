#pragma once

#include "core/io/metadata/attach_metadata.h"
#include "core/schema/step_descriptor.h"

namespace sparselens {

/// Adds the columns of a table to the metadata of vectors or of a model, which stays a model.
extern const StepDescriptor attachKind;

Step makeAttachStep(const AttachOptions& settings);
AttachOptions parseAttachSettings(const Json& stored);

/// The parameters that reading vectors has too.
void describeAttachedTable(ParameterList& list, std::filesystem::path& file, std::string& keyColumn);

} // namespace sparselens
