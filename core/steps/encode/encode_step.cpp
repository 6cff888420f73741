#include "core/steps/encode/encode_step.h"

#include "core/base/text.h"
#include "core/factor/encode.h"
#include "core/io/hash.h"
#include "core/steps/common/model_inputs.h"

#include <fmt/format.h>
#include <ranges>

namespace sparselens {
namespace {

Json serializeEncode(const ViewNumbers& views) {
    return makeEncodeStep({std::from_range, views | std::views::transform([](std::size_t view) { return view - 1; })})
        .settings;
}

ViewNumbers parseEncode(const Json& stored) {
    return {std::from_range,
            parseEncodeViews(stored) | std::views::transform([](std::size_t view) { return view + 1; })};
}

} // namespace

void describeEncode(ParameterList& list, ViewNumbers& views) {
    list.add("view", views, "Which of the model's views each set of vectors is, from 1, if its width does not tell")
        .setRange(1)
        .setUnit("N");
}

void validateEncode(const ViewNumbers& views, std::size_t inputCount) {
    if (!views.empty() && views.size() != inputCount - 1)
        throw ParameterError(
            fmt::format("`view` requires one value for each set of vectors: {}, got {}", inputCount - 1, views.size()));
}

Result runEncode(const ViewNumbers& views, std::span<const Input> inputs, const TaskContext& task) {
    const Model& model = getModel(inputs.front());

    std::vector<EncodeInput> specified;
    for (const Input& input : inputs.subspan(1)) {
        specified.push_back({getVectors(input), sanitizeUtf8(input.name),
                             views.empty() ? std::nullopt : std::optional(views.at(specified.size()) - 1)});
        if (const auto fitting = findCompatibleViews(model, input, specified.back().view); fitting.size() == 1)
            specified.back().view = fitting.front();
    }
    Fitted encoded = encode(model, specified, task);
    // A checkpoint does not identify its training rows, so the first rows that it encodes become the model's source.
    if (ModelView& view = encoded.model.views.front(); model.getAutoencoder() && view.inputHash.empty()) {
        view.name = specified.front().name;
        view.inputHash = computeHash(*specified.front().vectors);
    }
    return makeModelResult(std::move(encoded.model), std::move(encoded.warnings));
}

const StepDescriptor encodeKind = defineStep<ViewNumbers>(
    {.name = "encode",
     .version = 3,
     .title = "Words encoded by a model",
     .command = "encode",
     .summary = "Code new words with a model's dictionary",
     .inputs = {{.name = "MODEL",
                 .help = "A MODEL, or the directory or weights file of a sparse autoencoder",
                 .isModel = true},
                {"VECTORS", "The new words, in one or more of the model's views", 1, unlimitedCount}},
     .output = StepOutput::Model},
    {.describe = describeEncode,
     .run = runEncode,
     .validate = validateEncode,
     .serialize = serializeEncode,
     .parse = parseEncode});

Step makeEncodeStep(const std::vector<std::size_t>& views) {
    return {std::string(encodeKind.name), {{"views", views}}};
}

std::vector<std::size_t> parseEncodeViews(const Json& stored) {
    return stored.at("views");
}

} // namespace sparselens
