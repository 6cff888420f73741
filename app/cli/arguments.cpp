#include "app/cli/arguments.h"

#include "core/io/members.h"
#include "core/schema/parameter.h"

#include <fmt/format.h>

#include <algorithm>

// The members of Option and Arguments that use CLI11 are in parser.cpp.

namespace sparselens {
namespace {

Json parseValue(const Parameter& parameter, const std::string& text) {
    try {
        return parameter.parseValue(text);
    } catch (const ParameterError& error) {
        throw UsageError(error.what());
    }
}

} // namespace

void parseArgument(const std::string& text, std::string& value) {
    value = text;
}

void parseArgument(const std::string& text, std::filesystem::path& value) {
    value = text;
}

void parseArgument(const std::string& text, std::size_t& value) {
    value = parseValue({"the value", ParameterType::Count}, text);
}

void parseArgument(const std::string& text, double& value) {
    value = parseValue({"the value", ParameterType::Number}, text);
}

void checkRange(const std::string& name, const std::string& text, double minimum, std::optional<double> maximum) {
    parseValue(Parameter{name, ParameterType::Number}.setRange(minimum, maximum), text);
}

std::size_t parseChoice(const std::string& text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, text);
    if (found == names.end())
        throw UsageError(fmt::format("{} is not one of {}", quote(text), fmt::join(names, ", ")));
    return found - names.begin();
}

Option Arguments::addInputs(const std::string& names, const std::string& help, bool repeatable, const Take& take) {
    return addCallback(names, help, repeatable, [take, &paths = paths_](const std::string& text) {
        take(text);
        paths.inputs.emplace_back(text);
    });
}

Option Arguments::addOutputSet(const std::string& names, std::filesystem::path& target, const std::string& help) {
    return addCallback(names, help, false, [&target](const std::string& text) { target = text; });
}

std::string Arguments::formatChoicesText(std::span<const std::string_view> values) {
    return fmt::format("{}", fmt::join(values, "|"));
}

} // namespace sparselens
