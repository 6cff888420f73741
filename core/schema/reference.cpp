#include "core/schema/reference.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ranges>

namespace sparselens {
namespace {

std::string formatValues(const Parameter& parameter) {
    constexpr std::array typeNames{"Integer", "Number", "Flag", "Boolean", "Text", "Path"};
    constexpr std::array cardinalityNames{"", "; a list", "; one, or one for each input"};
    const std::string range = parameter.formatRange();
    return (parameter.choices.empty() ? typeNames.at(std::size_t(parameter.type))
                                      : fmt::format("`{}`", fmt::join(parameter.choices, "`, `"))) +
           (range.empty() ? "" : ", " + range) + cardinalityNames.at(std::size_t(parameter.cardinality));
}

std::string formatKind(const StepDescriptor& kind) {
    std::string text = fmt::format("\n## {}\n\n{}.", kind.name, kind.summary);
    if (!kind.command.empty())
        text += fmt::format(" Command: `sparselens {}`.", kind.command);
    text += "\n\n";
    for (const InputGroup& group : kind.inputs)
        text += fmt::format("- Input `{}`: {}.\n", group.name, group.help);
    for (const auto& [title, ids] : {std::pair("Tables", kind.tableIds), {"Figures", kind.figureIds}}) {
        if (!ids.empty())
            text += fmt::format("- {}: `{}`.\n", title, fmt::join(ids, "`, `"));
    }
    if (kind.parameters.empty())
        return text;
    text += text.ends_with("\n\n") ? "" : "\n";
    text += "| Key | Option | Values | Default | Meaning |\n|---|---|---|---|---|\n";
    for (const Parameter& parameter : kind.parameters) {
        if (parameter.isInternal)
            continue;
        const std::string defaultText =
            parameter.isRequired ? "Required"
            : !parameter.alternativeKeys.empty()
                ? fmt::format("Required without `{}`", fmt::join(parameter.alternativeKeys, "` or `"))
                : parameter.formatDefault();
        text += fmt::format("| `{}` | `{}` | {} | {} | {} |\n", parameter.key, parameter.getOptionName(),
                            formatValues(parameter), defaultText, parameter.help);
    }
    return text;
}

} // namespace

std::string formatReference(std::span<const StepDescriptor* const> kinds) {
    std::string text =
        "# Reference of steps\n\n"
        "Each kind of step, with the keys that a [study](studies.md) uses and the matching options of the\n"
        "[command line](command-line.md). A table or figure whose id ends in a hyphen takes a number from 1.\n"
        "`sparselens reference` prints this page.\n";
    for (const StepDescriptor* kind : kinds) {
        if (!kind->summary.empty())
            text += formatKind(*kind);
    }
    return text;
}

} // namespace sparselens
