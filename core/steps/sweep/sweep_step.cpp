#include "core/steps/sweep/sweep_step.h"

#include "core/schema/command_line.h"
#include "core/steps/brain/brain_step.h"
#include "core/steps/norms/norms_step.h"
#include "core/steps/registry.h"
#include "core/steps/similarity/similarity_step.h"
#include "core/steps/sweep/sweep_runs.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

template <class T>
void sortOnce(std::vector<T>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// SweepSettings as users specify them.
struct SweepArguments {
    SweepSettings grid;
    ViewArguments views;
    Paths pairFiles;
    Paths normsFiles;
    Paths rdmFiles;
    EvaluationData reading;
};

void describeSweep(ParameterList& list, SweepArguments& arguments) {
    list.add("active", arguments.grid.activeCounts, "The limits K on a row's non-zero dimensions to try, like 4,8,16")
        .setUnit("LIST")
        .setRange(1, maxFitDimensions)
        .isCommaSeparated = true;
    Parameter& lambdas = list.add("lambdas", arguments.grid.lambdas, "The lambdas to try, like 0.05,0.1,0.2")
                             .setOptionNames("--lambda")
                             .setUnit("LIST");
    lambdas.isCommaSeparated = true;
    lambdas.alternativeKeys = {"active"};
    list.add("dimensions", arguments.grid.dimensions, "The numbers of dimensions to try")
        .setOptionNames("-p,--dimensions")
        .setUnit("LIST")
        .setRange(1, maxFitDimensions)
        .setRequired()
        .isCommaSeparated = true;
    list.add("seeds", arguments.grid.seeds, "How many seeds, from 0")
        .setRange(1, maxSweepPoints)
        .setUnit("N")
        .setAlwaysStored();
    describeJointFit(list, arguments.grid.lexicon, arguments.views);
    list.add("similarity", arguments.pairFiles, "Word pairs to score each model on");
    list.add("norms", arguments.normsFiles, "Property norms to score each model on");
    list.add("brain", arguments.rdmFiles, "Files or directories of RDMs to score each model on");
    describeDataMember(list, arguments.reading);
    describePairsReading(list, arguments.reading);
    describeNormsReading(list, arguments.reading);
    describeRdmReading(list, arguments.reading);
}

Json serializeSweep(const SweepArguments& arguments) {
    SweepSettings settings = arguments.grid;
    settings.views = arguments.views.toViews();
    const auto addEvaluation = [&](const StepDescriptor& kind, const Paths& files) {
        if (files.empty())
            return;
        // Passing through the kind's own parameters leaves out the reading options of the other kinds.
        EvaluationSettings reading{arguments.reading};
        reading.data.files = files;
        settings.evaluations.push_back(
            makeSweptEvaluation(kind, parseEvaluationSettings(kind.toArguments(serializeEvaluation(reading)))));
    };
    addEvaluation(similarityKind, arguments.pairFiles);
    for (const std::filesystem::path& file : arguments.normsFiles)
        addEvaluation(normsKind, {file});
    addEvaluation(brainKind, arguments.rdmFiles);
    return makeSweepStep(settings).settings;
}

SweepArguments parseSweep(const Json& stored) {
    SweepArguments arguments;
    arguments.grid = parseSweepSettings(stored);
    arguments.views = ViewArguments::fromViews(arguments.grid.views);
    Json reading = Json::object();
    for (const auto& [kind, settings] : arguments.grid.evaluations) {
        Paths& files = kind == similarityKind.name ? arguments.pairFiles
                       : kind == normsKind.name    ? arguments.normsFiles
                                                   : arguments.rdmFiles;
        files.append_range(parseEvaluationSettings(settings).data.files);
        reading.update(settings);
    }
    arguments.reading = parseEvaluationSettings(reading).data;
    return arguments;
}

Result runSweepGrid(const SweepArguments& arguments, Inputs inputs, const TaskContext& task) {
    return runSweep(arguments.grid, inputs, task);
}

void visitSweepFiles(Json& settings, const std::function<void(Json&)>& visit) {
    for (Json& evaluation : settings.at("evaluations"))
        getStepKind(evaluation.at("kind").get<std::string>()).visitFiles(evaluation.at("settings"), visit);
}

CommandLine buildSweepModelCommand(const Json& settings, std::span<const std::string> inputs,
                                   const std::string& output) {
    CommandLine command = buildDefaultCommandLine(sweepKind, settings, inputs.subspan(1), output);
    command.insert(command.end(), {"--point", std::to_string(getSweptPointIndex(settings))});
    return command;
}

} // namespace

const StepDescriptor sweepKind = defineStep<SweepArguments>(
    {.name = "sweep",
     .version = 6,
     .title = "Sweep",
     .command = "sweep",
     .summary = "Fit and score a grid of lambdas or K, dimensions and seeds",
     .inputs = {fittedInputs},
     .makeTables = makeSweepTables,
     .makeDetails = makeSweepDetails,
     .tableIds = {"sweep", "fvu"},
     .figureIds = {"sweep", "fvu"},
     .visitCustomFiles = visitSweepFiles},
    {.describe = describeSweep, .run = runSweepGrid, .serialize = serializeSweep, .parse = parseSweep});

const StepDescriptor sweepModelKind{.name = "sweep-model",
                                    .version = 4,
                                    .title = "Sparse model of a sweep",
                                    .inputs = {{"SWEEP", "The sweep"}, fittedInputs},
                                    .output = StepOutput::Model,
                                    .buildCustomCommand = buildSweepModelCommand,
                                    .run = [](const Json& settings, Inputs inputs, const TaskContext& task,
                                              const FitExecution&) { return runSweepModel(settings, inputs, task); }};

std::vector<CodingRule> SweepSettings::listCodingRules() const {
    std::vector<CodingRule> rules;
    for (const double lambda : lambdas)
        rules.emplace_back(L1Penalty{lambda});
    for (const std::size_t count : activeCounts)
        rules.emplace_back(ActiveLimit{count});
    return rules;
}

Step makeSweptEvaluation(const StepDescriptor& kind, EvaluationSettings settings) {
    settings.resamples = settings.permutations = 0;
    return makeEvaluationStep(kind, settings);
}

Step makeSweepStep(SweepSettings settings) {
    sortOnce(settings.lambdas);
    sortOnce(settings.activeCounts);
    sortOnce(settings.dimensions);
    if (!settings.lambdas.empty() && !settings.activeCounts.empty())
        throw ParameterError("specify either `lambdas` or `active`");
    const double points =
        double(settings.listCodingRules().size() * settings.dimensions.size()) * double(settings.seeds);
    if (points < 1 || points > maxSweepPoints)
        throw Error(fmt::format("a sweep has 1 to {} fits, and these lambdas, dimensions and seeds make {}",
                                maxSweepPoints, points));
    if ((!settings.lambdas.empty() && !(settings.lambdas.front() > 0)) || settings.dimensions.front() == 0 ||
        settings.dimensions.back() > maxFitDimensions)
        throw ParameterError(fmt::format("`lambdas` must be above 0, and `dimensions` from 1 to {}", maxFitDimensions));

    for (const std::size_t count : settings.activeCounts) {
        if (count < 1 || count > settings.dimensions.front())
            throw ParameterError(
                fmt::format("`active` must be from 1 to the smallest of `dimensions`, which is {}, not {}",
                            settings.dimensions.front(), count));
    }

    Json json{{"lambdas", settings.lambdas},
              {"dimensions", settings.dimensions},
              {"seeds", settings.seeds},
              {"lexicon", jointLexiconNames.at(std::size_t(settings.lexicon))},
              {"views", serializeViews(settings.views)},
              {"evaluations", Json::array()}};
    if (!settings.activeCounts.empty())
        json["active"] = settings.activeCounts;
    for (const auto& [kind, evaluation] : settings.evaluations)
        json["evaluations"].push_back({{"kind", kind}, {"settings", evaluation}});
    return {std::string(sweepKind.name), json};
}

SweepSettings parseSweepSettings(const Json& json) {
    const JointLexicon lexicon = json.at("lexicon") == "union" ? JointLexicon::Union : JointLexicon::Shared;
    SweepSettings settings{json.at("lambdas"), json.at("dimensions"), json.at("seeds"), lexicon,
                           parseViews(json.at("views"))};
    settings.activeCounts = json.value("active", settings.activeCounts);
    for (const Json& evaluation : json.value("evaluations", Json::array()))
        settings.evaluations.push_back({evaluation.at("kind"), evaluation.at("settings")});
    return settings;
}

Step makeSweepModelStep(const Json& sweepSettings, std::size_t point) {
    Json json = sweepSettings;
    json.erase("evaluations");
    json["point"] = point;
    return {std::string(sweepModelKind.name), json};
}

void applySweepPoint(const Json& report, std::size_t point, FitOptions& options) {
    const Json& fitted = report.at("points").at(point);
    options.dimensions = fitted.at("dimensions");
    if (fitted.contains("active"))
        options.active = fitted["active"].get<std::size_t>();
    else
        options.lambda = fitted.at("lambda");
    options.seed = fitted.at("seed");
}

std::size_t getSweptPointIndex(const Json& sweepModelSettings) {
    return sweepModelSettings.at("point");
}

} // namespace sparselens
