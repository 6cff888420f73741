#pragma once

#include "core/figure/report.h"
#include "core/schema/parameter_list.h"
#include "core/schema/step.h"

namespace sparselens {

inline constexpr std::size_t unlimitedCount = 1'000'000;

/// Consecutive inputs of a step that one command-line argument names.
struct InputGroup {
    std::string_view name; ///< For example "VECTORS" if positional, or "--with".
    std::string_view help;
    std::size_t minCount = 1;
    std::size_t maxCount = 1;
    bool isModel = false;              ///< Then it is read without the options for vectors.
    std::string_view flagKey = {};     ///< A Flag parameter that says whether the group's one input is present.
    std::string_view excludedKey = {}; ///< A parameter with which the command line refuses the group.
    std::size_t minViewCount = 1;      ///< Of a model: 2 if it must be a joint one.
};

/// What a kind's command writes to -o.
enum class StepOutput { Vectors, Model, Report };

using CommandLine = std::vector<std::string>;
using Inputs = std::span<const Input>;
using Paths = std::vector<std::filesystem::path>;

/// All that the front ends know about one kind of step. Make one with defineStep().
struct StepDescriptor {
    std::string_view name;
    /// Increment it when a change alters results, so that no stored result of the old algorithm is reused.
    int version = 1;
    std::string_view title;        ///< Of an item of this kind, like "Word similarity".
    std::string_view command = {}; ///< For example "eval similarity". Empty if it has none of its own.
    std::string_view summary = {}; ///< One line, in the imperative. Empty if a study can give only its stored settings.
    std::vector<InputGroup> inputs = {};
    StepOutput output = StepOutput::Report;
    bool hasVectors = output != StepOutput::Report; ///< Whether other steps can take its result as vectors.
    std::string_view otherInputKind = {};           ///< A kind without vectors that it also takes as an input.

    /// The short tables, the main one first. They need none of the arrays.
    std::vector<ResultTable> (*makeTables)(const Json& report) = nullptr;
    /// The figures, and the tables that are too long for a terminal.
    Report (*makeDetails)(const Result& result) = nullptr;
    /// The ids in its Report, the main one first. One that ends in a hyphen takes a number from 1.
    std::vector<std::string_view> tableIds = {};
    std::vector<std::string_view> figureIds = {};
    std::vector<std::string_view> citations = {};
    /// Whether its long tables list dimensions, so that the command prints their first rows with the user's labels.
    bool listsDimensions = false;
    /// Lines that the command prints about the report, besides the tables.
    std::string (*formatSummary)(const Json& report) = nullptr;
    /// Adds to the output of --json what only the tables have.
    void (*extendJson)(Json& json, const Report& report) = nullptr;

    // For kinds whose command or files do not follow from their parameters.
    CommandLine (*buildCustomCommand)(const Json& settings, std::span<const std::string> inputs,
                                      const std::string& output) = nullptr;
    void (*visitCustomFiles)(Json& settings, const std::function<void(Json& path)>& visit) = nullptr;

    // Set by defineStep().
    std::vector<Parameter> parameters = {};
    std::function<Json(const Json& arguments, std::size_t inputCount)> toSettings = {};
    std::function<Json(const Json& settings)> toArguments = {};
    std::function<Result(const Json& settings, Inputs inputs, const TaskContext& task, const FitExecution& execution)>
        run = {};

    /// Null if it has none with that key.
    [[nodiscard]] const Parameter* findParameter(std::string_view key) const;
    [[nodiscard]] std::size_t getMinInputCount() const;
    [[nodiscard]] std::size_t getMaxInputCount() const;

    /// Validates arguments of the right types. Throws Error, which is a ParameterError if it names a parameter.
    [[nodiscard]] Step makeStep(Json arguments, std::size_t inputCount) const;

    /// The input files in stored settings. A project keys the step by their contents, and follows them when they move.
    [[nodiscard]] Paths listFiles(Json settings) const;
    /// The same settings with other paths, one for each of listFiles().
    [[nodiscard]] Json replaceFiles(Json settings, std::span<const std::filesystem::path> files) const;
    void visitFiles(Json& settings, const std::function<void(Json& path)>& visit) const;

    [[nodiscard]] std::vector<ResultTable> getTables(const Json& report) const;
    /// All tables and figures.
    [[nodiscard]] Report makeReport(const Result& result) const;
};

/// The part of a step kind that depends on its settings struct.
template <class Settings>
struct StepDefinition {
    DescribeSettings<Settings> describe;
    Result (*run)(const Settings& settings, Inputs inputs, const TaskContext& task) = nullptr;
    /// Replaces `run` for a kind that can be resumed or distributed across processes.
    Result (*runFit)(const Settings& settings, Inputs inputs, const TaskContext& task,
                     const FitExecution& execution) = nullptr;
    /// Checks what ranges and choices cannot express. Throws Error or ParameterError.
    void (*validate)(const Settings& settings, std::size_t inputCount) = nullptr;
    /// If the stored settings differ from the arguments.
    Json (*serialize)(const Settings& settings) = nullptr;
    Settings (*parse)(const Json& stored) = nullptr;
};

template <class Settings>
StepDescriptor defineStep(StepDescriptor descriptor, StepDefinition<Settings> definition) {
    const auto parse = [definition](const Json& stored) {
        return definition.parse ? definition.parse(stored) : readArguments(definition.describe, stored);
    };
    descriptor.parameters = listParameters(definition.describe);
    descriptor.toSettings = [definition](const Json& arguments, std::size_t inputCount) {
        const Settings settings = readArguments(definition.describe, arguments);
        if (definition.validate)
            definition.validate(settings, inputCount);
        return definition.serialize ? definition.serialize(settings) : writeArguments(definition.describe, settings);
    };
    descriptor.toArguments = [definition, parse](const Json& stored) {
        return writeArguments(definition.describe, parse(stored));
    };
    descriptor.run = [definition, parse](const Json& stored, Inputs inputs, const TaskContext& task,
                                         const FitExecution& execution) {
        return definition.run ? definition.run(parse(stored), inputs, task)
                              : definition.runFit(parse(stored), inputs, task, execution);
    };
    return descriptor;
}

/// For a kind without parameters.
struct NoSettings {};
inline void describeNothing(ParameterList& /*list*/, NoSettings& /*settings*/) {}

} // namespace sparselens
