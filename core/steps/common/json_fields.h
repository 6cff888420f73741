#pragma once

#include "core/schema/step.h"

/// Defines the conversions between a struct and a JSON object from one list of its members. A field's key is the
/// member's name in snake case, so renaming a member changes the output of --json and the stored reports.
#define SPARSELENS_JSON_FIELDS(Type, ...) SPARSELENS_DERIVED_JSON_FIELDS(Type, Type, __VA_ARGS__)

/// The same for a struct whose object also has the fields of `Base`.
#define SPARSELENS_DERIVED_JSON_FIELDS(Type, Base, ...)                                                                \
    template <std::same_as<Json> J>                                                                                    \
    void to_json(J& json, const Type& value) {                                                                         \
        if constexpr (!std::same_as<Type, Base>)                                                                       \
            to_json(json, static_cast<const Base&>(value));                                                            \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(SPARSELENS_WRITE_FIELD, __VA_ARGS__))                                 \
    }                                                                                                                  \
    template <std::same_as<Json> J>                                                                                    \
    void from_json(const J& json, std::type_identity_t<Type>& value) {                                                 \
        if constexpr (!std::same_as<Type, Base>)                                                                       \
            from_json(json, static_cast<std::type_identity_t<Base>&>(value));                                          \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(SPARSELENS_READ_FIELD, __VA_ARGS__))                                  \
    }
#define SPARSELENS_WRITE_FIELD(member) json_fields::writeField(json, json_fields::makeKey(#member), value.member);
#define SPARSELENS_READ_FIELD(member) json_fields::readField(json, json_fields::makeKey(#member), value.member);

namespace sparselens {

/// A field that is null when unset. An unset std::optional field is omitted.
template <class T>
struct Nullable : std::optional<T> {
    using std::optional<T>::operator=;
};

/// Adapts a function of a typed report to a member of StepDescriptor, which gets the report as JSON.
template <auto function>
auto callWithTypedReport(const Json& report) {
    return function(report);
}

namespace json_fields {

/// For example "f1_by_class" for f1ByClass, and "p_at_15" for pAt15.
inline std::string makeKey(std::string_view member) {
    std::string key;
    for (const char character : member) {
        const bool isUpper = character >= 'A' && character <= 'Z';
        if (isUpper || (std::isdigit(character) && key.size() > 1 && !std::isdigit(key.back())))
            key += '_';
        key += isUpper ? char(character - 'A' + 'a') : character;
    }
    return key;
}

template <class T>
concept Optional = requires(T value) { value.has_value(); };
template <class T>
concept Omittable = Optional<T> && std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept Vector = requires(T value) { value.emplace_back(); };

template <class T>
Json writeValue(const T& value) {
    if constexpr (Optional<T>) {
        return value ? writeValue(*value) : Json();
    } else if constexpr (Vector<T>) {
        Json list = Json::array();
        for (const auto& element : value)
            list.push_back(writeValue(element));
        return list;
    } else {
        return value;
    }
}

template <class T>
void readValue(const Json& json, T& value) {
    if constexpr (Optional<T>) {
        if (!json.is_null() || Optional<typename T::value_type>)
            readValue(json, value.emplace());
    } else if constexpr (Vector<T>) {
        for (const Json& element : json)
            readValue(element, value.emplace_back());
    } else if constexpr (std::floating_point<T>) {
        value = json.is_null() ? std::numeric_limits<T>::quiet_NaN() : json.get<T>(); // JSON text has no NaN.
    } else {
        json.get_to(value);
    }
}

template <class T>
void writeField(Json& json, const std::string& key, const T& value) {
    if constexpr (Omittable<T>) {
        if (!value)
            return;
    }
    json[key] = writeValue(value);
}

template <class T>
void readField(const Json& json, const std::string& key, T& value) {
    if (!Omittable<T> || json.contains(key))
        readValue(json.at(key), value);
}

} // namespace json_fields
} // namespace sparselens
