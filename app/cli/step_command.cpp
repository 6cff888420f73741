#include "app/cli/step_command.h"

#include "core/base/text.h"
#include "core/io/model_directory.h"
#include "core/steps/autoencoder/autoencoder_step.h"
#include "core/steps/common/input_identity.h"
#include "core/steps/common/model_inputs.h"
#include "core/steps/common/view_settings.h"
#include "core/steps/encode/encode_step.h"
#include "core/steps/load/load_step.h"
#include "core/steps/reconstruction/reconstruction_step.h"

#include <fmt/format.h>
#include <ranges>

namespace sparselens {

void StepCommand::declare(Arguments& arguments) {
    std::vector<std::pair<Option, std::string_view>> exclusions;
    for (const auto& [group, paths] : std::views::zip(kind_.inputs, groupPaths_)) {
        const auto take = [&list = paths](const std::string& path) { list.emplace_back(path); };
        Option option = arguments.addInputs(std::string(group.name), std::string(group.help), group.maxCount > 1, take);
        if (group.name.starts_with('-'))
            option.setValueName(group.isModel ? "MODEL" : "VECTORS");
        if (group.minCount > 0)
            option.setRequired();
        if (!group.excludedKey.empty())
            exclusions.emplace_back(option, group.excludedKey);
    }
    // The options for reading vectors include --normalize, and those of `restrict`.
    const std::vector<Parameter> reading = listParameters(describeReadOptions);
    std::vector<Parameter> parameters = kind_.parameters;
    std::erase_if(parameters, [&](const Parameter& parameter) {
        return parameter.key == normalizeKey || std::ranges::contains(reading, parameter.key, &Parameter::key) ||
               std::ranges::contains(kind_.inputs, parameter.key, &InputGroup::flagKey);
    });
    options_.declare(arguments, parameters);
    for (auto& [option, key] : exclusions)
        option.setExcluded(options_.getOption(key));
    declareOutput(arguments);
    vectors_.declare(arguments);
}

void StepCommand::declareOutput(Arguments& arguments) {
    if (kind_.output == StepOutput::Vectors)
        return vectorsOutput_.declare(arguments, "-o,--output");
    if (kind_.output == StepOutput::Model)
        return modelOutput_.declare(arguments);
    arguments.add("--name", names_, "What tables and figures call an input. Once for each, in order")
        .setValueName("NAME");
    if (kind_.listsDimensions) {
        arguments
            .add("-n,--count", printedRowCount_,
                 fmt::format("Rows of each long table to print. Default: {}", printedRowCount_))
            .setRange(1);
        labels_.declare(arguments);
    }
    reportOutput_.declare(arguments);
}

CommandOutput StepCommand::run(Session& session) {
    const Step step = makeStep();
    if (session.getCommunicator().isRoot())
        checkOutput(step, session);
    const std::vector<Input> inputs = loadInputs(session);
    try {
        return finish(step, *session.run(step, inputs), inputs, session);
    } catch (const ParameterError& error) {
        throw Error(formatForCommandLine(error, kind_));
    }
}

std::size_t StepCommand::getInputCount() const {
    return std::size_t(std::ranges::distance(groupPaths_ | std::views::join));
}

Paths StepCommand::getVectorPaths() const {
    Paths all;
    for (const auto& [group, paths] : std::views::zip(kind_.inputs, groupPaths_)) {
        if (!group.isModel)
            all.append_range(paths);
    }
    return all;
}

Step StepCommand::makeStep() {
    Json arguments = options_.getArguments();
    for (const auto& [group, paths] : std::views::zip(kind_.inputs, groupPaths_)) {
        if (paths.size() < group.minCount || paths.size() > group.maxCount)
            throw UsageError(fmt::format("{} requires {}{}, got {}", group.name,
                                         group.maxCount > group.minCount ? "at least " : "",
                                         formatCount(group.minCount, "path"), paths.size()));
        if (!group.flagKey.empty())
            arguments[group.flagKey] = !paths.empty();
    }
    if (const Parameter* parameter = kind_.findParameter(normalizeKey)) {
        const std::size_t vectorCount = getVectorPaths().size();
        for (std::size_t index = 0; index < vectorCount; ++index) {
            const std::optional<Normalization> normalization = vectors_.getNormalization(index, vectorCount);
            if (parameter->cardinality == Cardinality::PerInput)
                arguments[normalizeKey].push_back(normalization ? getName(*normalization) : defaultKeyword);
            else if (normalization)
                arguments[normalizeKey] = getName(*normalization);
        }
    }
    if (!names_.empty() && names_.size() != getInputCount())
        throw UsageError("specify --name once for each input, in their order");
    try {
        return kind_.makeStep(arguments, getInputCount());
    } catch (const ParameterError& error) {
        throw UsageError(formatForCommandLine(error, kind_));
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
}

void StepCommand::checkOutput(const Step& /*step*/, Session& session) {
    if (kind_.output == StepOutput::Vectors)
        vectorsOutput_.check(session);
    else if (kind_.output == StepOutput::Model)
        modelOutput_.check(session);
    else
        reportOutput_.check(kind_.name, session);
}

std::vector<Input> StepCommand::loadInputs(Session& session) {
    const std::size_t vectorCount = getVectorPaths().size();
    // --normalize is a setting of the step, or must agree with the model that comes first, or is applied here.
    const bool startsWithModel = kind_.inputs.front().isModel;
    const bool normalizesHere = !startsWithModel && !kind_.findParameter(normalizeKey);
    std::vector<Input> inputs;
    std::size_t vectorIndex = 0;
    for (const auto& [group, paths] : std::views::zip(kind_.inputs, groupPaths_)) {
        for (const std::filesystem::path& path : paths) {
            if (group.isModel) {
                // These kinds use none of the model's own rows, and a MODEL is never a single file.
                std::error_code ignored;
                const bool isCheckpoint = (&kind_ == &encodeKind || &kind_ == &reconstructionKind) &&
                                          !isModelDirectory(path) &&
                                          (isAutoencoderCheckpoint(path) ||
                                           (std::filesystem::is_regular_file(path, ignored) &&
                                            (path.extension() == ".safetensors" || path.extension() == ".pt")));
                inputs.push_back(isCheckpoint ? loadAutoencoderInput(findCheckpointFiles(path), session.getTask())
                                              : loadInput(path, {}, session));
                if (startsWithModel)
                    vectors_.checkNormalization(getModel(inputs.front()), vectorCount);
                continue;
            }
            ReadOptions options = vectors_.readOptions(vectorIndex, vectorCount);
            // Each process of an MPI job needs only some of the rows.
            if (session.getCommunicator().size() > 1)
                options.diskAbove = 0;

            const std::optional<Normalization> normalization = vectors_.getNormalization(vectorIndex++, vectorCount);
            inputs.push_back(normalizeInput(loadInput(path, options, session),
                                            normalizesHere ? normalization : std::nullopt, session));
        }
    }
    if (kind_.output == StepOutput::Report)
        shortenNames(inputs);
    for (const auto& [input, name] : std::views::zip(inputs, names_))
        input.name = name;
    return inputs;
}

CommandOutput StepCommand::finish(const Step& step, const Result& result, Inputs inputs, Session& session) {
    CommandOutput commandOutput = kind_.output == StepOutput::Vectors ? vectorsOutput_.write(result, session)
                                  : kind_.output == StepOutput::Model ? modelOutput_.write(step, result, session)
                                                                      : finishReport(result, inputs, session);
    if (kind_.formatSummary)
        commandOutput.text.insert(0, kind_.formatSummary(result.report));
    return commandOutput;
}

CommandOutput StepCommand::finishReport(Result result, Inputs inputs, Session& session) const {
    Json json = result.report;
    if (!kind_.listsDimensions) {
        const Report extra = makeExtraReport(result, inputs);
        Report printed{kind_.getTables(result.report)};
        printed.append(extra);
        const auto makeWhole = [&] {
            Report whole = kind_.makeReport(result);
            whole.append(extra);
            return whole;
        };
        return reportOutput_.finish(json, printed.tables, makeWhole, session);
    }

    const std::size_t modelCount = countReportedModels(result.report);
    std::vector<InputIdentity> identities;
    for (const auto& [index, input] : std::views::enumerate(inputs))
        identities.push_back({input.name, std::size_t(index) < modelCount
                                              ? labels_.getLabels(*input.result->vectors, index, modelCount)
                                              : std::map<std::size_t, std::string>()});
    applyInputIdentities(result, identities);
    Report whole = kind_.makeReport(result);
    std::vector<ResultTable> printed = whole.tables;
    for (ResultTable& table : printed | std::views::drop(1)) {
        if (table.rows.size() > printedRowCount_) {
            table.note = fmt::format("The first {} of {}.", printedRowCount_, table.rows.size());
            table.rows.resize(printedRowCount_);
        }
    }
    if (kind_.extendJson)
        kind_.extendJson(json, whole);
    return reportOutput_.finish(json, printed, [&] { return whole; }, session);
}

} // namespace sparselens
