#include "core/study/write_study.h"

#include "core/base/text.h"
#include "core/io/members.h"
#include "core/schema/parameter.h"
#include "core/schema/step_descriptor.h"
#include "core/steps/registry.h"

#include <fmt/ranges.h>

namespace sparselens {
namespace {

/// JSON strings, numbers and booleans are valid TOML. Where variables are substituted, braces are doubled.
std::string formatToml(const Json& value, bool doublesBraces) {
    std::vector<std::string> parts;
    if (value.is_array()) {
        for (const Json& each : value)
            parts.push_back(formatToml(each, doublesBraces));
        return fmt::format("[{}]", fmt::join(parts, ", "));
    }
    if (value.is_object()) {
        for (const auto& [key, each] : value.items())
            parts.push_back(Json(key).dump() + " = " + formatToml(each, doublesBraces));
        return fmt::format("{{{}}}", fmt::join(parts, ", "));
    }
    if (value.is_null() || (value.is_number_unsigned() && value.get<std::uint64_t>() > INT64_MAX))
        throw Error("TOML cannot represent the setting " + value.dump());
    if (value.is_string() && sanitizeUtf8(value.get<std::string>()) != value.get<std::string>())
        throw Error("a study file must be valid UTF-8, which " + quote(value.get<std::string>()) + " is not");
    std::string text;
    for (const char byte : value.dump())
        text += byte == '\x7f' ? "\\u007f" : std::string(doublesBraces && (byte == '{' || byte == '}') ? 2 : 1, byte);
    return text;
}

} // namespace

std::optional<Json> findArguments(const Step& step, std::size_t inputCount) try {
    const StepDescriptor& kind = getStepKind(step.kind);
    if (kind.summary.empty())
        return std::nullopt;
    Json arguments = kind.toArguments(step.settings);
    for (const Parameter& parameter : kind.parameters) {
        if (parameter.isInternal)
            arguments.erase(parameter.key);
    }
    return kind.makeStep(arguments, inputCount).settings == step.settings ? std::optional(arguments) : std::nullopt;
} catch (const Error&) {
    return std::nullopt;
}

std::string formatProjectAsStudy(const Catalogue& catalogue, const std::string& title,
                                 const std::filesystem::path& directory) {
    std::string text;
    const auto add = [&](const std::string& key, const Json& value, bool doublesBraces = true) {
        text += key + " = " + formatToml(value, doublesBraces) + '\n';
    };
    add("title", sanitizeUtf8(title));
    std::map<ItemId, std::string> ids;
    std::map<std::string, std::size_t> counts;
    for (const auto& [id, item] : catalogue) {
        if (!item.metadata)
            continue;
        text += "\n[[step]]\n";
        add("id", ids[id] = fmt::format("{}-{}", item.step.kind, ++counts[item.step.kind]));
        add("name", sanitizeUtf8(item.name));
        add("kind", item.step.kind);
        Json inputs = Json::array();
        for (const ItemId input : item.inputs)
            inputs.push_back(ids.at(input));
        if (!inputs.empty())
            add("inputs", inputs);
        const auto makeRelative = [&](Json& path) {
            const std::filesystem::path relative = path.get<std::filesystem::path>().lexically_relative(directory);
            if (!relative.empty() && *relative.begin() != "..")
                path = relative;
        };
        const StepDescriptor& kind = getStepKind(item.step.kind);
        if (std::optional<Json> arguments = findArguments(item.step, item.inputs.size())) {
            for (const auto& [key, value] : arguments->items()) {
                if (kind.findParameter(key)->type == ParameterType::Path)
                    std::ranges::for_each(value, makeRelative);
                add(key, value);
            }
        } else {
            Json settings = item.step.settings;
            kind.visitFiles(settings, makeRelative);
            add("settings", settings, false);
        }
        if (!item.note.empty())
            add("note", sanitizeUtf8(item.note));
        if (!item.labels.empty())
            add("dimension_labels_for", item.metadata->contentHash);
        for (const auto& [dimension, label] : item.labels)
            add(fmt::format("dimension_labels.{}", dimension), sanitizeUtf8(label), false);
    }
    return text;
}

} // namespace sparselens
