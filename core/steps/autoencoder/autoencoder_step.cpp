#include "core/steps/autoencoder/autoencoder_step.h"

#include "core/steps/encode/encode_step.h"

namespace sparselens {
namespace {

void describeAutoencoder(ParameterList& list, CheckpointFiles& files) {
    list.add("checkpoint", files.weights,
             "The weights of a SAELens, sparsify, Gemma Scope or dictionary_learning autoencoder")
        .setRequired();
    list.add("config", files.config, "Its configuration").setDefaultText("cfg.json or config.json beside the weights");
}

/// Names both files, so that a project keys the step by their contents.
Json serializeCheckpointFiles(const CheckpointFiles& specified) {
    CheckpointFiles files = findCheckpointFiles(specified.weights);
    if (!specified.config.empty())
        files.config = specified.config;
    return writeArguments(describeAutoencoder, files);
}

Result runAutoencoder(const CheckpointFiles& files, Inputs inputs, const TaskContext& task) {
    return runEncode({}, std::array{loadAutoencoderInput(files, task), inputs.front()}, task);
}

CommandLine buildAutoencoderCommand(const Json& settings, std::span<const std::string> inputs,
                                    const std::string& output) {
    return {std::string(encodeKind.command), parseAutoencoderSettings(settings).weights, inputs.front(), "-o", output};
}

} // namespace

const StepDescriptor autoencoderKind = defineStep<CheckpointFiles>(
    {.name = "autoencoder",
     .title = "Sparse autoencoder",
     .summary = "Encode vectors with the checkpoint of a sparse autoencoder",
     .inputs = {{"VECTORS", "Rows from the space that the autoencoder was trained on"}},
     .output = StepOutput::Model,
     .buildCustomCommand = buildAutoencoderCommand},
    {.describe = describeAutoencoder, .run = runAutoencoder, .serialize = serializeCheckpointFiles});

Step makeAutoencoderStep(const CheckpointFiles& files) {
    return {std::string(autoencoderKind.name), serializeCheckpointFiles(files)};
}

CheckpointFiles parseAutoencoderSettings(const Json& stored) {
    return readArguments(describeAutoencoder, stored);
}

Input loadAutoencoderInput(const CheckpointFiles& files, const TaskContext& task) {
    const auto model = std::make_shared<const Model>(readAutoencoder(files, task));
    return {files.weights.string(), std::make_shared<const Result>(Result{model->codes, model, Json::object(), {}})};
}

} // namespace sparselens
