#include "core/schema/parameter.h"

#include "core/io/members.h"
#include "core/io/tables/number.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ranges>

namespace sparselens {
namespace {

ParameterError makeValueError(const Parameter& parameter, std::string_view expected, const std::string& actual) {
    return ParameterError(fmt::format("`{}` must be {}, not ", parameter.key, expected), actual);
}

} // namespace

std::string formatValue(const Json& value) {
    if (value.is_boolean())
        return value ? "yes" : "no";
    if (value.is_number_float())
        return fmt::to_string(value.get<double>());
    return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string Parameter::getOptionName() const {
    if (!optionNames.empty())
        return optionNames.substr(optionNames.rfind(',') + 1);
    std::string name = "--" + key;
    std::ranges::replace(name, '_', '-');
    return name;
}

std::string Parameter::formatDefault() const {
    if (!defaultText.empty() || isRequired || type == ParameterType::Flag || defaultValue.is_null() ||
        defaultValue == defaultKeyword)
        return defaultText;
    return formatValue(defaultValue);
}

std::string Parameter::formatRange() const {
    return max ? fmt::format("from {} to {}", min.value(), *max) : min ? fmt::format("at least {}", *min) : "";
}

Json Parameter::parseValue(const std::string& text) const {
    if (!unsetKeyword.empty() && text == unsetKeyword)
        return {};
    Json value = text;
    if (type == ParameterType::Count) {
        std::uint64_t count = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
        if (error != std::errc() || end != text.data() + text.size())
            throw makeValueError(*this, "a whole number from 0", quote(text));
        value = count;
    } else if (type == ParameterType::Number) {
        const std::optional<double> number = parseNumber(text);
        if (!number || !std::isfinite(*number))
            throw makeValueError(*this, "a number like 0.5", quote(text));
        value = *number;
    } else if (type == ParameterType::Flag || type == ParameterType::Boolean) {
        if (text != "yes" && text != "no")
            throw makeValueError(*this, "yes or no", quote(text));
        value = text == "yes";
    }
    checkValue(value);
    return value;
}

void Parameter::checkValue(const Json& value) const {
    if (value.is_number() && ((min && value.get<double>() < *min) || (max && value.get<double>() > *max)))
        throw makeValueError(*this, formatRange(), formatValue(value));
    const bool isDefaultKeyword = cardinality == Cardinality::PerInput && value == defaultKeyword;
    if (!choices.empty() && !isDefaultKeyword && !std::ranges::contains(choices, formatValue(value)))
        throw makeValueError(*this, fmt::format("one of {}", fmt::join(choices, ", ")), quote(formatValue(value)));
}

} // namespace sparselens
