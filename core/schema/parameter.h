#pragma once

#include "core/base/parameter_error.h"

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>

namespace sparselens {

using Json = nlohmann::json;

enum class ParameterType {
    Count, ///< A non-negative integer.
    Number,
    Flag,    ///< On the command line, an option without a value.
    Boolean, ///< On the command line, yes or no.
    Text,
    Path ///< Of an input file or directory.
};

enum class Cardinality {
    Single,
    List,
    PerInput ///< A list with one value for each input. Users may specify one value for all.
};

/// Leaves one input's value of a PerInput parameter at its default.
inline constexpr std::string_view defaultKeyword = "default";

/// One setting of a kind of step. Its option, its key in a study, its field in a dialog and its entry in the manual
/// are generated from this. "Arguments" are a JSON object with a value for some of a kind's parameters.
struct Parameter {
    std::string key; ///< In a study and in stored settings.
    ParameterType type = ParameterType::Text;
    Cardinality cardinality = Cardinality::Single;
    std::string help = {};
    std::span<const std::string_view> choices = {};
    Json defaultValue = {};       ///< Null if there is none. For PerInput, that of one input.
    std::string defaultText = {}; ///< Describes the default of a parameter that is unset by default.
    std::optional<double> min = {};
    std::optional<double> max = {};
    std::string unit = {};                         ///< The value's placeholder in the help, like "FILE".
    std::string unsetKeyword = {};                 ///< A value that means unset, like "all".
    std::vector<std::string> alternativeKeys = {}; ///< Exactly one of this parameter and those must be specified.
    bool isRequired = false;
    bool isAlwaysStored =
        false;               ///< Otherwise a default value is omitted, so that adding a parameter changes no cache key.
    bool isInternal = false; ///< Stored, but never specified by users.

    // For the command line only.
    std::string optionNames = {}; ///< E.g. "-p,--dimensions", or "PAIRS" if positional. Empty: the key, with hyphens.
    std::string optionGroup = {};
    std::string excludedKey = {};    ///< An earlier parameter that cannot be specified with this one.
    std::string secondValueKey = {}; ///< The parameter that gets an optional second value of this option.
    bool isCommaSeparated = false;

    /// Both bounds are inclusive.
    Parameter& setRange(double minValue, std::optional<double> maxValue = {}) {
        min = minValue;
        max = maxValue;
        return *this;
    }
    Parameter& setUnit(std::string name) {
        unit = std::move(name);
        return *this;
    }
    Parameter& setDefaultText(std::string text) {
        defaultText = std::move(text);
        return *this;
    }
    Parameter& setOptionNames(std::string names) {
        optionNames = std::move(names);
        return *this;
    }
    Parameter& setRequired() {
        isRequired = isAlwaysStored = true;
        return *this;
    }
    Parameter& setAlwaysStored() {
        isAlwaysStored = true;
        return *this;
    }
    Parameter& setPerInput(Json value) {
        cardinality = Cardinality::PerInput;
        defaultValue = std::move(value);
        return *this;
    }

    /// For example "--max-iterations", or "PAIRS" if it is positional.
    [[nodiscard]] std::string getOptionName() const;
    [[nodiscard]] bool isPositional() const { return !getOptionName().starts_with('-'); }
    /// Empty if it has no default to display.
    [[nodiscard]] std::string formatDefault() const;
    /// For example "from 1 to 100". Empty without bounds.
    [[nodiscard]] std::string formatRange() const;

    /// Parses one value as it is typed on a command line or in a dialog. Null for `unsetKeyword`. Throws
    /// ParameterError.
    [[nodiscard]] Json parseValue(const std::string& text) const;
    /// Throws ParameterError if one value of the right type is outside the range or the choices.
    void checkValue(const Json& value) const;
};

/// The text that parseValue() turns into `value`.
std::string formatValue(const Json& value);

} // namespace sparselens
