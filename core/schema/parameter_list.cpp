#include "core/schema/parameter_list.h"

#include "core/io/members.h"

#include <ranges>

namespace sparselens {

void ParameterList::setOptionGroup(std::string_view firstKey, const std::string& group) {
    for (auto parameter = std::ranges::find(parameters_, firstKey, &Parameter::key); parameter != parameters_.end();
         ++parameter)
        parameter->optionGroup = group;
}

void ParameterList::read(const Json& arguments) const {
    for (const auto& [parameter, setMember] : std::views::zip(parameters_, setters_)) {
        if (const auto value = arguments.find(parameter.key); value != arguments.end())
            setMember(*value);
    }
}

Json ParameterList::write(const ParameterList& defaults) const {
    Json arguments = Json::object();
    for (const auto& [parameter, value] : std::views::zip(defaults.parameters_, values_)) {
        const auto isDefault = [&](const Json& element) { return element == parameter.defaultValue; };
        const bool hasDefault =
            parameter.cardinality == Cardinality::PerInput ? std::ranges::all_of(value, isDefault) : isDefault(value);
        if (!value.is_null() && (parameter.isAlwaysStored || !hasDefault))
            arguments[parameter.key] = value;
    }
    return arguments;
}

std::size_t ParameterList::findChoice(const Json& value, Choices choices) {
    const auto found = std::ranges::find(choices, formatValue(value));
    if (found == choices.end())
        throw Error("the stored setting " + quote(formatValue(value)) + " is unknown to this release");
    return found - choices.begin();
}

} // namespace sparselens
