#include "core/schema/command_line.h"

#include <ranges>

namespace sparselens {

CommandLine buildCommandLine(const StepDescriptor& kind, const Json& settings, std::span<const std::string> inputs,
                             const std::string& output) {
    return kind.buildCustomCommand ? kind.buildCustomCommand(settings, inputs, output)
                                   : buildDefaultCommandLine(kind, settings, inputs, output);
}

CommandLine buildDefaultCommandLine(const StepDescriptor& kind, const Json& settings,
                                    std::span<const std::string> inputs, const std::string& output) {
    const Json arguments = kind.toArguments(settings);
    CommandLine command = kind.command | std::views::split(' ') | std::ranges::to<CommandLine>();
    CommandLine inputOptions;
    const auto isFlagged = [&](const InputGroup& group) {
        return !group.flagKey.empty() && arguments.value(group.flagKey, false);
    };
    // Groups with a flag come last, and take one input each.
    auto reservedCount = std::size_t(std::ranges::count_if(kind.inputs, isFlagged));
    for (const InputGroup& group : kind.inputs) {
        if (arguments.contains(group.excludedKey) || (!group.flagKey.empty() && !isFlagged(group)))
            continue;
        reservedCount -= isFlagged(group) ? 1 : 0;
        const std::size_t count = std::min(group.maxCount, inputs.size() - reservedCount);
        for (const std::string& input : inputs.first(count)) {
            if (group.name.starts_with('-'))
                inputOptions.insert(inputOptions.end(), {std::string(group.name), input});
            else
                command.push_back(input);
        }
        inputs = inputs.subspan(count);
    }
    for (const Parameter& parameter : kind.parameters) {
        if (parameter.isPositional())
            std::ranges::transform(arguments.at(parameter.key), std::back_inserter(command), formatValue);
    }
    command.append_range(inputOptions);
    if (!output.empty())
        command.insert(command.end(), {"-o", output});
    appendOptions(command, kind, arguments);
    return command;
}

void appendOptions(CommandLine& command, const StepDescriptor& kind, const Json& arguments) {
    for (const Parameter& parameter : kind.parameters) {
        if (!arguments.contains(parameter.key) || parameter.isInternal || parameter.isPositional() ||
            std::ranges::contains(kind.inputs, parameter.key, &InputGroup::flagKey))
            continue;
        for (const Json& value : arguments[parameter.key]) {
            if (!std::ranges::contains(kind.parameters, parameter.key, &Parameter::secondValueKey))
                command.push_back(parameter.getOptionName());
            if (parameter.type != ParameterType::Flag)
                command.push_back(formatValue(value));
        }
    }
}

} // namespace sparselens
