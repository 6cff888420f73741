#include "app/cli/parameter_options.h"

#include <ranges>

namespace sparselens {
namespace {

std::string getValueName(const Parameter& parameter) {
    if (!parameter.choices.empty())
        return Arguments::formatChoicesText(parameter.choices);
    if (!parameter.unit.empty() || parameter.isPositional())
        return parameter.unit;
    return parameter.type == ParameterType::Boolean ? "yes|no"
           : parameter.type == ParameterType::Path  ? "FILE"
                                                    : "VALUE";
}

std::string formatHelp(const Parameter& parameter) {
    std::string help = parameter.help;
    if (parameter.cardinality == Cardinality::PerInput)
        help += ". Once for all inputs, or once for each";
    else if (parameter.cardinality == Cardinality::List && !parameter.isPositional() && !parameter.isCommaSeparated)
        help += ". May be repeated";
    if (const std::string defaultText = parameter.formatDefault(); !defaultText.empty())
        help += ". Default: " + defaultText;
    return help;
}

} // namespace

void ParameterOptions::declare(Arguments& arguments, std::span<const Parameter> parameters, bool isPerInput) {
    for (const Parameter& parameter : parameters) {
        if (!parameter.isInternal && !std::ranges::contains(parameters, parameter.key, &Parameter::secondValueKey))
            declareOne(arguments, parameters_.emplace_back(parameter), isPerInput);
    }
}

void ParameterOptions::declareOne(Arguments& arguments, const Parameter& parameter, bool isPerInput) {
    const std::string names = parameter.optionNames.empty() ? parameter.getOptionName() : parameter.optionNames;
    const std::string help = formatHelp(parameter);
    const Arguments::Take take = [this, &parameter, isPerInput](const std::string& text) {
        addValue(parameter, text, isPerInput);
    };
    const bool isRepeatable =
        isPerInput || parameter.cardinality != Cardinality::Single || !parameter.secondValueKey.empty();

    Option option = parameter.type == ParameterType::Flag   ? arguments.addFlag(names, help, [take] { take("yes"); })
                    : parameter.type == ParameterType::Path ? arguments.addInputs(names, help, isRepeatable, take)
                                                            : arguments.addCallback(names, help, isRepeatable, take);
    if (parameter.type != ParameterType::Flag)
        option.setValueName(getValueName(parameter));
    if (parameter.isRequired)
        option.setRequired();
    if (!parameter.optionGroup.empty())
        option.setGroup(parameter.optionGroup);
    if (!parameter.excludedKey.empty())
        option.setExcluded(getOption(parameter.excludedKey));
    if (!parameter.secondValueKey.empty())
        option.setMaxValueCount(2);
    options_.emplace(parameter.key, option);
}

void ParameterOptions::addValue(const Parameter& parameter, const std::string& text, bool isPerInput) {
    try {
        if (isPerInput || parameter.cardinality == Cardinality::PerInput) {
            values_[parameter.key].push_back(text != defaultKeyword ? parameter.parseValue(text)
                                             : isPerInput           ? Json()
                                                                    : parameter.defaultValue);
        } else if (parameter.isCommaSeparated) {
            for (const auto piece : std::views::split(text, ','))
                values_[parameter.key].push_back(parameter.parseValue({std::from_range, piece}));
        } else if (parameter.cardinality == Cardinality::List) {
            values_[parameter.key].push_back(parameter.parseValue(text));
        } else if (const Json value = parameter.parseValue(text); !value.is_null()) {
            const bool isSecond = !parameter.secondValueKey.empty() && values_.contains(parameter.key);
            if (!values_.emplace(isSecond ? parameter.secondValueKey : parameter.key, value).second)
                throw UsageError("specify it once");
        }
    } catch (const ParameterError& error) {
        throw UsageError(error.formatMessage([](const std::string&) { return "the value"; }));
    }
}

Option ParameterOptions::getOption(std::string_view key) const {
    return options_.at(std::string(key));
}

Json ParameterOptions::getInputArguments(std::size_t index, std::size_t inputCount) const {
    Json arguments = Json::object();
    for (const Parameter& parameter : parameters_) {
        const std::vector<Json> values = values_.value(parameter.key, std::vector<Json>());
        if (const Json* value = getValueForView(values, index, inputCount, parameter.getOptionName());
            value && !value->is_null())
            arguments[parameter.key] = *value;
    }
    return arguments;
}

std::string formatForCommandLine(const ParameterError& error, const StepDescriptor& kind) {
    return error.formatMessage([&](const std::string& key) {
        const Parameter* parameter = kind.findParameter(key);
        return parameter ? parameter->getOptionName() : Parameter{key}.getOptionName();
    });
}

} // namespace sparselens
