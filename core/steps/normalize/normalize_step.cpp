#include "core/steps/normalize/normalize_step.h"

#include "core/steps/common/vector_results.h"
#include "core/steps/common/view_settings.h"

namespace sparselens {
namespace {

void describeNormalize(ParameterList& list, std::optional<Normalization>& normalization) {
    list.add(normalizeKey, normalization, "How to rescale each vector", normalizationNames).setDefaultText("word");
}

Json serializeNormalize(const std::optional<Normalization>& normalization) {
    return writeArguments(describeNormalize, std::optional(normalization.value_or(Normalization::Word)));
}

Result runNormalize(const std::optional<Normalization>& normalization, Inputs inputs, const TaskContext& task) {
    task.report("Normalising", std::nullopt);
    return makeVectorsResult(
        normalizeVectors(getSpaces(inputs).front().vectors, normalization.value_or(Normalization::Word)));
}

} // namespace

const StepDescriptor normalizeKind = defineStep<std::optional<Normalization>>(
    {.name = "normalize",
     .version = 2,
     .title = "Normalised vectors",
     .command = "derive normalize",
     .summary = "Normalise each vector",
     .inputs = {{"VECTORS", "A file of vectors, or a MODEL"}},
     .output = StepOutput::Vectors},
    {.describe = describeNormalize, .run = runNormalize, .serialize = serializeNormalize});

Step makeNormalizeStep(Normalization normalization) {
    return {std::string(normalizeKind.name), serializeNormalize(normalization)};
}

std::optional<Normalization> findStoredNormalization(const Json& settings) {
    return readArguments(describeNormalize, settings);
}

} // namespace sparselens
