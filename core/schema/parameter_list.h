#pragma once

#include "core/schema/parameter.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <vector>

namespace sparselens {

/// Binds the members of one settings struct to parameters. A member's type decides the parameter's type, and its
/// initial value is the default. Members may be integers, doubles, bools, strings, paths and enumerations, or an
/// optional or a vector of those.
class ParameterList {
public:
    using Choices = std::span<const std::string_view>;

    /// `choices` names the values of an enumeration, in order.
    template <class T>
    Parameter& add(std::string key, T& member, std::string help, Choices choices = {}) {
        Parameter& parameter = parameters_.emplace_back(std::move(key), getType<T>(),
                                                        isVector<T> ? Cardinality::List : Cardinality::Single,
                                                        std::move(help), choices, toJson(member, choices));
        values_.push_back(parameter.defaultValue);
        setters_.emplace_back([&member, choices](const Json& value) { fromJson(value, choices, member); });
        return parameter;
    }

    /// Sets optionGroup for the parameters from the one with `firstKey` on.
    void setOptionGroup(std::string_view firstKey, const std::string& group);

    [[nodiscard]] std::vector<Parameter> getParameters() const { return {std::from_range, parameters_}; }
    /// Assigns each member that `arguments` has a value for.
    void read(const Json& arguments) const;
    /// The members' values when they were added, without those that equal the default in `defaults`.
    [[nodiscard]] Json write(const ParameterList& defaults) const;

private:
    template <class T>
    static constexpr bool isVector = requires(T member) { member.emplace_back(); };
    template <class T>
    static constexpr bool isOptional = requires(T member) { member.has_value(); };

    template <class T>
    static constexpr ParameterType getType() {
        if constexpr (std::is_same_v<T, std::optional<bool>>)
            return ParameterType::Boolean;
        else if constexpr (isVector<T> || isOptional<T>)
            return getType<typename T::value_type>();
        else if constexpr (std::is_same_v<T, bool>)
            return ParameterType::Flag;
        else if constexpr (std::is_arithmetic_v<T>)
            return std::is_integral_v<T> ? ParameterType::Count : ParameterType::Number;
        else
            return std::is_same_v<T, std::filesystem::path> ? ParameterType::Path : ParameterType::Text;
    }

    /// Null for what is unset or empty.
    template <class T>
    static Json toJson(const T& member, Choices choices) {
        if constexpr (isVector<T>) {
            Json list;
            for (const auto& element : member) {
                const Json value = toJson(element, choices);
                list.push_back(!value.is_null()                     ? value
                               : isOptional<typename T::value_type> ? Json(defaultKeyword)
                                                                    : Json(""));
            }
            return list;
        } else if constexpr (isOptional<T>) {
            return member ? toJson(*member, choices) : Json();
        } else if constexpr (std::is_enum_v<T>) {
            return choices[std::size_t(member)];
        } else if constexpr (std::is_arithmetic_v<T>) {
            return member;
        } else {
            return member.empty() ? Json() : Json(member);
        }
    }

    template <class T>
    static void fromJson(const Json& value, Choices choices, T& member) {
        if constexpr (isVector<T>) {
            member.clear();
            for (const Json& element : value)
                fromJson(element, choices, member.emplace_back());
        } else if constexpr (isOptional<T>) {
            if (value != defaultKeyword)
                fromJson(value, choices, member.emplace());
        } else if constexpr (std::is_enum_v<T>) {
            member = T(findChoice(value, choices));
        } else {
            value.get_to(member);
        }
    }

    /// Throws Error if `value` is none of them.
    static std::size_t findChoice(const Json& value, Choices choices);

    std::deque<Parameter> parameters_;
    std::vector<Json> values_;
    std::vector<std::function<void(const Json&)>> setters_;
};

/// Adds each member of a settings struct to the list.
template <class Settings>
using DescribeSettings = void (*)(ParameterList& list, Settings& settings);

template <class Settings>
std::vector<Parameter> listParameters(DescribeSettings<Settings> describe) {
    Settings defaults{};
    ParameterList list;
    describe(list, defaults);
    return list.getParameters();
}

template <class Settings>
Settings readArguments(DescribeSettings<Settings> describe, const Json& arguments) {
    Settings settings{};
    ParameterList list;
    describe(list, settings);
    list.read(arguments);
    return settings;
}

template <class Settings>
Json writeArguments(DescribeSettings<Settings> describe, const Settings& values) {
    Settings settings = values; // ParameterList binds mutable members.
    Settings defaults{};
    ParameterList list;
    ParameterList defaultList;
    describe(list, settings);
    describe(defaultList, defaults);
    return list.write(defaultList);
}

} // namespace sparselens
