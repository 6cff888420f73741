#include "core/schema/command_line.h"
#include "core/steps/lattice/lattice_arrays.h"
#include "core/steps/lattice/lattice_step.h"

namespace sparselens {
namespace {

struct ContextSettings {
    std::filesystem::path path;
    ContextOptions options;
};

void describeContext(ParameterList& list, ContextSettings& settings) {
    list.add("path", settings.path, "A context: .cxt, .cex, .csv, .xlsx or FIMI")
        .setOptionNames("CONTEXT")
        .setRequired();
    list.add("format", settings.options.format, "The context's format", contextFormatNames);
    list.add("member", settings.options.member, "The archive entry or sheet to read");
    list.add("delimiter", settings.options.delimiter, "What separates fields", delimiterNames);
    list.add("header", settings.options.header, "Whether the first line is a header");
    list.add("object_column", settings.options.objectColumn, "The column of objects in a list of pairs")
        .setUnit("NAME");
    list.add("attribute_column", settings.options.attributeColumn, "Its column of attributes").setUnit("NAME");
    list.add("value_column", settings.options.valueColumn, "Its column that says whether a pair is a cross")
        .setUnit("NAME");
}

Result runContext(const ContextSettings& settings, Inputs /*inputs*/, const TaskContext& task) {
    LoadedContext loaded = readContext(settings.path, settings.options, task);
    Result result{nullptr, nullptr, {{"format", contextFormatNames[std::size_t(loaded.format)]}}, loaded.warnings};
    for (const std::string& choice : loaded.detectedProperties)
        result.report["detected"].push_back(choice);
    result.report.update(storeContext(result, std::move(loaded.context)));
    return result;
}

CommandLine buildContextCommand(const Json& settings, std::span<const std::string> /*inputs*/,
                                const std::string& /*output*/) {
    CommandLine command{std::string(latticeKind.command), readArguments(describeContext, settings).path};
    appendOptions(command, contextKind, settings);
    return command;
}

} // namespace

const StepDescriptor contextKind = defineStep<ContextSettings>({.name = "context",
                                                                .version = 3,
                                                                .title = "Formal context",
                                                                .summary = "Read a formal context",
                                                                .buildCustomCommand = buildContextCommand},
                                                               {describeContext, runContext});

Step makeContextStep(const std::filesystem::path& path, const ContextOptions& options) {
    return {std::string(contextKind.name), writeArguments(describeContext, {path, options})};
}

} // namespace sparselens
