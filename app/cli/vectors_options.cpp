#include "app/cli/vectors_options.h"

#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/io/file_name.h"
#include "core/steps/common/view_settings.h"
#include "core/steps/load/load_step.h"
#include "core/steps/normalize/normalize_step.h"
#include "core/steps/pool/pool_step.h"

namespace sparselens {

namespace {

struct InputOptions {
    ReadOptions reading;
    std::optional<Normalization> normalization;
};

void describeInputOptions(ParameterList& list, InputOptions& options) {
    describeReadOptions(list, options.reading);
    list.add(normalizeKey, options.normalization,
             "word: mean 0, length 1; unit: length 1; columns: less the mean vector, length 1. A fit's default is "
             "word, or columns if the mean vector holds over 20% of the sum of squares",
             normalizationNames)
        .optionGroup = list.getParameters().front().optionGroup;
}

} // namespace

void VectorsOptions::declare(Arguments& arguments) {
    options_.declare(arguments, listParameters(describeInputOptions), true);
}

ReadOptions VectorsOptions::readOptions(std::size_t view, std::size_t views) const {
    return readArguments(describeInputOptions, options_.getInputArguments(view, views)).reading;
}

std::optional<Normalization> VectorsOptions::getNormalization(std::size_t view, std::size_t views) const {
    return readArguments(describeInputOptions, options_.getInputArguments(view, views)).normalization;
}

void VectorsOptions::checkNormalization(const Model& model, std::size_t inputCount) const {
    for (std::size_t input = 0; input < inputCount; ++input) {
        const std::optional<Normalization> specified = getNormalization(input, inputCount);
        if (specified && std::ranges::none_of(
                             model.views, [&](const ModelView& view) { return view.normalizer.kind == *specified; }))
            throw UsageError("this command normalises as the model was fitted; leave out --normalize");
    }
}

std::vector<Input> VectorsOptions::load(Paths paths, Session& session) const {
    std::vector<Input> inputs;
    for (std::size_t view = 0; view < paths.size(); ++view)
        inputs.push_back(loadInput(paths[view], readOptions(view, paths.size()), session));
    return inputs;
}

std::vector<Input> VectorsOptions::loadNormalized(Paths paths, Session& session) const {
    std::vector<Input> inputs = load(paths, session);
    for (std::size_t view = 0; view < paths.size(); ++view)
        inputs[view] = normalizeInput(std::move(inputs[view]), getNormalization(view, paths.size()), session);
    return inputs;
}

Input loadInput(const std::filesystem::path& path, const ReadOptions& options, Session& session) {
    return {path.string(), session.run(loadStep({path, options, false}), {}, path.string())};
}

ResultPtr loadPooled(const std::filesystem::path& path, const std::optional<PoolSettings>& pooling,
                     const VectorsOptions& options, Session& session) {
    ReadOptions reading = options.readOptions();
    if (pooling && reading.repeats == Repeats::Detect)
        reading.repeats = Repeats::KeepAll;
    Input input = loadInput(path, reading, session);
    if (pooling)
        input.result = session.run(makePoolStep(*pooling), {&input, 1});
    return normalizeInput(std::move(input), options.getNormalization(), session).result;
}

void shortenNames(std::span<Input> inputs) {
    Lexicon names;
    for (const Input& input : inputs)
        names.append(sanitizeUtf8(deriveNameFromPath(input.name)));
    for (std::size_t i = 0; i < inputs.size(); ++i)
        inputs[i].name = names.hasRepeats() ? sanitizeUtf8(inputs[i].name) : std::string(names[i]);
}

Input normalizeInput(Input input, std::optional<Normalization> normalization, Session& session) {
    if (normalization.value_or(Normalization::None) != Normalization::None)
        input.result = session.run(makeNormalizeStep(*normalization), {&input, 1});
    return input;
}

} // namespace sparselens
