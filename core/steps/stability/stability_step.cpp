#include "core/steps/stability/stability_step.h"

#include "core/base/text.h"
#include "core/eval/diagnostics/matching.h"
#include "core/factor/fit.h"
#include "core/numeric/correlation.h"
#include "core/steps/common/model_inputs.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

void describeStability(ParameterList& list, StabilitySettings& settings) {
    list.add("refits", settings.refits, "Fits from other seeds").setRange(1, maxRefits).setUnit("N").setAlwaysStored();
}

Result runStability(const StabilitySettings& settings, std::span<const Input> inputs, const TaskContext& task) {
    const Model& model = getModel(inputs.front());
    if (model.getAutoencoder())
        throw Error(inputs.front().name,
                    "an imported autoencoder cannot be refitted; match it with one from another seed");
    const std::size_t refits = settings.refits;
    if (refits < 1 || refits > maxRefits)
        throw Error(fmt::format("the reproducibility check requires 1 to {} refits, got {}", maxRefits, refits));
    std::vector<FitView> views;
    for (const Input& input : findFittedViews(model, inputs.subspan(1))) {
        const ModelView& view = model.views[views.size()];
        views.push_back({getVectors(input), view.name, view.normalizer.kind, view.weight});
    }

    FitOptions options = model.options;
    // Release 0.1.0 did not store the lexicon of a model that was imported into a project.
    if (views.size() > 1 && std::ranges::any_of(views, [&](const FitView& view) {
            return view.vectors->words().getRows(model.codes->words()).missing.size() > 0;
        }))
        options.lexicon = JointLexicon::Union;
    std::vector<double> means(options.dimensions);
    std::vector<double> lowest(options.dimensions, 1);
    for (std::size_t refit = 0; refit < refits; ++refit) {
        task.report("Refitting", double(refit) / double(refits));
        // Cold start: a warm start would inherit the dimensions, so all would appear reproducible.
        options.seed = model.options.seed + 1 + refit;
        const Matching matching = matchColumns(*model.codes, *fit(views, options, {task.stop, {}}).model.codes, task);
        for (std::size_t dimension = 0; dimension < means.size(); ++dimension) {
            means[dimension] += matching.computeStrength(dimension) / double(refits);
            lowest[dimension] = std::min(lowest[dimension], matching.computeStrength(dimension));
        }
    }
    const std::size_t reproducibleCount =
        std::ranges::count_if(means, [](double r) { return r >= dimensionMatchThreshold; });
    StabilityReport report{{}, refits, means.size(), computeMean(means), reproducibleCount, means, lowest};
    Result result = makeDimensionResult(inputs.first(1), report);
    result.report = report;
    return result;
}

std::vector<ResultTable> makeStabilityTables(const StabilityReport& report) {
    ResultTable table = makeModelTable(
        report, "stability", "Reproducibility across seeds",
        fmt::format("A dimension's reproducibility is its mean correlation with its match in {} from other seeds.",
                    formatCount(report.refits, "fit")));
    table.addColumn({"Dimensions", 0}, [&](std::size_t) { return makeNumberCell(report.dimensions); });
    table.addColumn({"Mean reproducibility"}, [&](std::size_t) { return makeNumberCell(report.meanReproducibility); });
    table.addColumn({fmt::format("With {} or more", dimensionMatchThreshold), 0},
                    [&](std::size_t) { return makeNumberCell(report.reproducible); });
    return {table};
}

Report makeStabilityDetails(const Result& result) {
    const StabilityReport report = result.report;
    const DimensionScores scores(std::from_range, report.reproducibility);
    const std::vector<std::size_t> order = sortDimensionsByScore(scores);
    ResultTable table = makeDimensionTable(result, 0, order, "reproducibility");
    table.addColumn({"Reproducibility"}, [&](std::size_t row) { return makeNumberCell(scores[order[row]]); });
    table.addColumn({"Lowest"}, [&](std::size_t row) { return makeNumberCell(report.lowest.at(order[row])); });
    const Figure figure{{},
                        makeRankAxis(),
                        {"Reproducibility", {}, std::min(0.0, *scores[order.back()]), 1.02},
                        {Guides{{}, {{0, dimensionMatchThreshold, 100, dimensionMatchThreshold}}},
                         makeRankedPoints(result, 0, scores)}};
    return {{table}, {{"stability", figure}}};
}

} // namespace

const StepDescriptor stabilityKind =
    defineStep<StabilitySettings>({.name = "stability",
                                   .version = 5,
                                   .title = "Reproducibility across seeds",
                                   .command = "check stability",
                                   .summary = "Find each dimension again from other seeds",
                                   .inputs = {{.name = "MODEL", .help = "The model to check", .isModel = true},
                                              {"VECTORS", "Those that it was fitted to", 1, unlimitedCount}},
                                   .makeTables = callWithTypedReport<makeStabilityTables>,
                                   .makeDetails = makeStabilityDetails,
                                   .tableIds = {"stability", "reproducibility"},
                                   .figureIds = {"stability"},
                                   .listsDimensions = true},
                                  {describeStability, runStability});

Step makeStabilityStep(std::size_t refits) {
    return {std::string(stabilityKind.name), writeArguments(describeStability, {refits})};
}

StabilitySettings parseStabilitySettings(const Json& stored) {
    return readArguments(describeStability, stored);
}

} // namespace sparselens
