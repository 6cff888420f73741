#include "core/steps/attach/attach_step.h"

#include "core/schema/command_line.h"
#include "core/steps/common/model_inputs.h"
#include "core/steps/common/vector_results.h"

namespace sparselens {
namespace {

void describeAttach(ParameterList& list, AttachOptions& settings) {
    describeAttachedTable(list, settings.file, settings.keyColumn);
    list.add("image_column", settings.pictureColumn, "The column of pictures, as paths or bytes").setUnit("NAME");
}

void validateAttach(const AttachOptions& settings, std::size_t /*inputCount*/) {
    if (settings.file.empty())
        throw ParameterError("`metadata` is missing");
}

Result runAttach(const AttachOptions& settings, Inputs inputs, const TaskContext& task) {
    const Embedding& vectors = *getVectors(inputs.front());
    RowInfo rows = *vectors.getRowInfo();
    AttachResult attached =
        attachMetadata(rows, {{}, vectors.getRowCount(), areRowNumbers(rows.labels)}, settings, task);
    Result result = makeVectorsResult(vectors.replaceRowInfo(std::move(rows)));
    if (const ModelPtr& model = inputs.front().result->model) {
        Model described = *model;
        described.codes = result.vectors;
        result = makeModelResult(std::move(described), {});
        reportMetadataColumns(result);
    }
    result.report["detected"] = Json::array({attached.description});
    result.warnings = std::move(attached.warnings);
    return result;
}

CommandLine buildAttachCommand(const Json& settings, std::span<const std::string> inputs, const std::string& output) {
    CommandLine command{"convert", inputs.front(), output};
    appendOptions(command, attachKind, settings);
    return command;
}

} // namespace

void describeAttachedTable(ParameterList& list, std::filesystem::path& file, std::string& keyColumn) {
    list.add("metadata", file, "A table whose columns describe the rows");
    list.add("metadata_key", keyColumn, "Its column to match with the rows' labels, or with their column of that name")
        .setUnit("COLUMN")
        .setDefaultText("a column that has the labels, or else by position");
}

const StepDescriptor attachKind =
    defineStep<AttachOptions>({.name = "attach",
                               .title = "Attached metadata",
                               .summary = "Add the columns of a table to the rows' metadata",
                               .inputs = {{"VECTORS", "A file of vectors, or a MODEL"}},
                               .output = StepOutput::Vectors,
                               .buildCustomCommand = buildAttachCommand},
                              {.describe = describeAttach, .run = runAttach, .validate = validateAttach});

AttachOptions parseAttachSettings(const Json& stored) {
    return readArguments(describeAttach, stored);
}

Step makeAttachStep(const AttachOptions& settings) {
    return {std::string(attachKind.name), writeArguments(describeAttach, settings)};
}

} // namespace sparselens
