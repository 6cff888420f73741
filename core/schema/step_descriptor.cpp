#include "core/schema/step_descriptor.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ranges>

namespace sparselens {

const Parameter* StepDescriptor::findParameter(std::string_view key) const {
    const auto found = std::ranges::find(parameters, key, &Parameter::key);
    return found == parameters.end() ? nullptr : &*found;
}

std::size_t StepDescriptor::getMinInputCount() const {
    return std::ranges::fold_left(inputs | std::views::transform(&InputGroup::minCount), std::size_t(0), std::plus());
}

std::size_t StepDescriptor::getMaxInputCount() const {
    return std::ranges::fold_left(inputs | std::views::transform(&InputGroup::maxCount), std::size_t(0), std::plus());
}

Step StepDescriptor::makeStep(Json arguments, std::size_t inputCount) const {
    for (const Parameter& parameter : parameters) {
        const bool isSpecified = arguments.contains(parameter.key);
        if (parameter.isRequired && !isSpecified)
            throw ParameterError(fmt::format("`{}` is missing", parameter.key));
        const auto alternativeCount = std::ranges::count_if(
            parameter.alternativeKeys, [&](const std::string& key) { return arguments.contains(key); });
        if (!parameter.alternativeKeys.empty() && alternativeCount != (isSpecified ? 0 : 1))
            throw ParameterError(fmt::format("specify either `{}` or `{}`", parameter.key,
                                             fmt::join(parameter.alternativeKeys, "` or `")));
        if (isSpecified) {
            for (const Json& value : arguments[parameter.key]) // Iterating over a JSON scalar yields the scalar.
                parameter.checkValue(value);
        }
        if (parameter.cardinality != Cardinality::PerInput)
            continue;
        const Json values = isSpecified ? arguments[parameter.key] : Json::array({parameter.defaultValue});
        if (values.size() != 1 && values.size() != inputCount)
            throw ParameterError(fmt::format("`{}` needs one value, or one for each of {}, but has {}", parameter.key,
                                             formatCount(inputCount, "input"), values.size()));
        arguments[parameter.key] = values.size() == 1 ? Json(inputCount, values[0]) : values;
    }
    return {std::string(name), toSettings(arguments, inputCount)};
}

void StepDescriptor::visitFiles(Json& settings, const std::function<void(Json&)>& visit) const {
    if (visitCustomFiles)
        return visitCustomFiles(settings, visit);
    for (const Parameter& parameter : parameters) {
        if (parameter.type == ParameterType::Path && settings.contains(parameter.key))
            std::ranges::for_each(settings[parameter.key], visit);
    }
}

Paths StepDescriptor::listFiles(Json settings) const {
    Paths files;
    visitFiles(settings, [&](const Json& path) { files.emplace_back(path.get<std::string>()); });
    return files;
}

Json StepDescriptor::replaceFiles(Json settings, std::span<const std::filesystem::path> files) const {
    std::size_t index = 0;
    visitFiles(settings, [&](Json& path) {
        if (index < files.size())
            path = files[index++];
    });
    return settings;
}

std::vector<ResultTable> StepDescriptor::getTables(const Json& report) const {
    return makeTables ? makeTables(report) : std::vector<ResultTable>();
}

Report StepDescriptor::makeReport(const Result& result) const {
    Report report{getTables(result.report)};
    if (makeDetails)
        report.append(makeDetails(result));
    return report;
}

} // namespace sparselens
