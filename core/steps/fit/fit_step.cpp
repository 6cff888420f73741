#include "core/steps/fit/fit_step.h"

#include "core/base/text.h"
#include "core/base/version.h"
#include "core/factor/fit.h"
#include "core/figure/model_figures.h"
#include "core/io/fit_options_json.h"
#include "core/io/hash.h"
#include "core/steps/common/model_inputs.h"
#include "core/steps/fit/checkpoint_file.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

/// FitSettings as users specify them.
struct FitArguments {
    FitOptions options;
    std::optional<double> lambda;
    std::string tree;
    ViewArguments views;

    [[nodiscard]] FitSettings toSettings() const {
        FitSettings settings{options, views.toViews()};
        settings.options.lambda = lambda.value_or(options.lambda);
        settings.options.tree = tree.empty() ? Branching() : parseBranching(tree);
        return settings;
    }
};

void describeFit(ParameterList& list, FitArguments& arguments) {
    FitOptions& options = arguments.options;
    list.add("dimensions", options.dimensions, "Of the sparse space")
        .setRange(1, maxFitDimensions)
        .setOptionNames("-p,--dimensions")
        .setRequired();
    list.add("active", options.active, "At most so many non-zero dimensions in each row, without a penalty")
        .setRange(1, maxFitDimensions)
        .setUnit("K");
    list.add("lambda", arguments.lambda, "The weight of the L1 penalty, as in SPAMS").alternativeKeys = {"sparsity",
                                                                                                         "active"};
    list.add("sparsity", options.sparsity, "The fraction of zeros to find lambda for, like 0.97");
    list.add("seed", options.seed, "Of the initial atoms and the order of the rows").setAlwaysStored();
    list.add("tree", arguments.tree, "Arrange the dimensions as trees, with so many children on each level")
        .setUnit("4,2");
    list.add("tolerance", options.tolerance, "A smaller one anneals more slowly, to a lower objective")
        .setAlwaysStored();
    list.add("max_iterations", options.maxIterations, "Updates of the dictionary").setRange(1).setAlwaysStored();
    describeJointFit(list, options.lexicon, arguments.views);
}

void validateFit(const FitArguments& arguments, std::size_t /*inputCount*/) {
    const FitSettings settings = arguments.toSettings();
    std::vector<FitView> views;
    for (const ViewSettings& view : settings.views)
        views.push_back({nullptr, fmt::format("input {}", views.size() + 1), view.normalization, view.weight});
    validate(views, settings.options);
}

Json serializeFit(const FitArguments& arguments) {
    return makeFitStep(arguments.toSettings()).settings;
}

FitArguments parseFit(const Json& stored) {
    const auto [options, views] = parseFitSettings(stored);
    return {options, options.sparsity || options.active ? std::nullopt : std::optional(options.lambda),
            formatBranching(options.tree), ViewArguments::fromViews(views)};
}

Result runFit(const FitArguments& arguments, Inputs inputs, const TaskContext& task, const FitExecution& execution) {
    const FitSettings settings = arguments.toSettings();
    const std::vector<FitView> views = makeFitViews(settings.views, inputs);
    std::vector<std::string> hashes;
    std::ranges::transform(views, std::back_inserter(hashes),
                           [](const FitView& view) { return computeHash(*view.vectors); });

    const CheckpointFile file(
        execution.checkpointFile,
        computeHash(Json::array({getVersion(), fitKind.version, serializeFit(arguments), hashes}).dump()));
    const std::string checkpoint = file.read();
    FitRunOptions runOptions{nullptr, execution.communicator,      checkpoint,
                             {},      execution.checkpointSeconds, execution.previewSeconds};
    std::vector<Warning> checkpointWarnings;
    if (!execution.checkpointFile.empty()) {
        runOptions.saveCheckpoint = [&](const std::string& state) {
            try {
                file.write(state);
            } catch (const Error& error) {
                checkpointWarnings = {{{}, std::string("a checkpoint could not be kept: ") + error.what()}};
            }
        };
    }
    Fitted fitted = fit(views, settings.options, task, runOptions);
    for (std::size_t v = 0; v < views.size(); ++v)
        fitted.model.views[v].inputHash = hashes[v];
    std::ranges::copy(checkpointWarnings, std::back_inserter(fitted.warnings));
    Result result = makeModelResult(std::move(fitted.model), std::move(fitted.warnings));
    if (!checkpoint.empty())
        result.report["resumed"] = true;
    return result;
}

Report fitDetails(const Result& result) {
    const std::vector<TracePoint>& trace = result.model->trace;
    return {.figures = {{"convergence", {.panels = {makeObjectiveFigure(trace), makeSparsityFigure(trace)}}}}};
}

} // namespace

void describeJointFit(ParameterList& list, JointLexicon& lexicon, ViewArguments& views) {
    list.add("lexicon", lexicon, "The words of a joint model: those of every view, or of any", jointLexiconNames)
        .setAlwaysStored();
    addWeights(list, views.weights);
    addNormalizations(list, views.normalizations, "word, or columns if the mean vector is large");
}

const StepDescriptor fitKind = defineStep<FitArguments>(
    {.name = "fit",
     .version = 7,
     .title = "Sparse model",
     .command = "fit",
     .summary = "Factorise vectors into sparse, non-negative ones",
     .inputs = {fittedInputs},
     .output = StepOutput::Model,
     .makeDetails = fitDetails,
     .figureIds = {"convergence"},
     .citations = {"Murphy, Talukdar & Mitchell 2012: non-negative sparse embedding (NNSE).",
                   "Fyshe, Talukdar, Murphy & Mitchell 2014: joint non-negative sparse embedding (JNNSE)."}},
    {.describe = describeFit, .runFit = runFit, .validate = validateFit, .serialize = serializeFit, .parse = parseFit});

Step makeFitStep(const FitSettings& settings) {
    Json stored = serializeFitOptions(settings.options);
    stored["views"] = serializeViews(settings.views);
    return {std::string(fitKind.name), stored};
}

FitSettings parseFitSettings(const Json& stored) {
    return {parseFitOptions(stored), parseViews(stored.at("views"))};
}

std::vector<FitView> makeFitViews(std::span<const ViewSettings> views, std::span<const Input> inputs) {
    if (views.size() != inputs.size())
        throw Error("a fit needs the settings of one view for each input");
    std::vector<FitView> fitted;
    for (std::size_t v = 0; v < inputs.size(); ++v) {
        fitted.push_back(
            {getVectors(inputs[v]), sanitizeUtf8(inputs[v].name), views[v].normalization, views[v].weight});
    }
    return fitted;
}

} // namespace sparselens
