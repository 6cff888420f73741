#include "core/steps/health/health_step.h"

#include "core/eval/diagnostics/reconstruction.h"
#include "core/inspect/dimensions.h"
#include "core/inspect/ranking.h"
#include "core/steps/common/model_inputs.h"

namespace sparselens {
namespace {

constexpr std::size_t keptWorstWords = 200;
constexpr std::size_t keptDuplicates = 200;
constexpr std::size_t fewActiveWords = 5;

/// Returns the fraction of the vectors' sum of squares that is unexplained.
double addWorstWords(const Model& model, std::span<const Input> specified, Result& result, const TaskContext& task) {
    std::vector<EmbeddingPtr> views;
    std::ranges::transform(findFittedViews(model, specified), std::back_inserter(views), getVectors);
    const Residuals residuals = computeResiduals(model, views, task);
    Best worst(keptWorstWords);
    for (std::size_t row = 0; row < residuals.byWord.size(); ++row) {
        // Words with an all-zero code are listed separately.
        if (model.codes->getSparse()->getRow(row).size() > 0)
            worst.insert({row, float(residuals.byWord[row])});
    }
    Lexicon words;
    std::vector<double> fractions;
    for (const auto [row, fraction] : worst.take()) {
        words.append(model.codes->words()[row]);
        fractions.push_back(fraction);
    }
    result.arrays.insert({{"worst_words", words}, {"worst_shares", fractions}});
    return residuals.overall;
}

Result runHealth(const NoSettings& /*settings*/, std::span<const Input> inputs, const TaskContext& task) {
    const Model& model = getModel(inputs.front());
    const SparseMatrix& codes = *model.codes->getSparse();
    HealthReport report;
    Result result = makeDimensionResult(inputs.first(1), report);
    if (inputs.size() > 1)
        report.unexplained = addWorstWords(model, inputs.subspan(1), result, task);

    Lexicon empty;
    for (std::size_t row = 0; row < codes.getRowCount(); ++row) {
        if (codes.getRow(row).size() == 0)
            empty.append(model.codes->words()[row]);
    }
    const std::vector<std::size_t> active = countActiveWords(*model.codes);
    report.words = codes.getRowCount();
    report.dimensions = codes.width;
    report.converged = model.converged;
    report.nonzerosPerWord = double(codes.values.size()) / double(codes.getRowCount());
    report.unusedDimensions = std::ranges::count(active, 0);
    report.rareDimensions =
        std::ranges::count_if(active, [](std::size_t words) { return words > 0 && words < fewActiveWords; });
    report.emptyWords = empty.size();
    report.duplicates = findNearDuplicates(model, task);
    report.nearDuplicates = report.duplicates.size();
    report.duplicates.resize(std::min(report.nearDuplicates, keptDuplicates));
    report.meanAtomCosine = computeMeanAtomCosine(model);
    result.report = report;
    result.arrays.insert({{"empty_words", empty}, {"active", std::vector<double>(active.begin(), active.end())}});
    return result;
}

} // namespace

const StepDescriptor healthKind = defineStep<NoSettings>(
    {.name = "health",
     .version = 3,
     .title = "Health of a model",
     .command = "check health",
     .summary = "Find unused and duplicate dimensions, and badly fitted words",
     .inputs = {{.name = "MODEL", .help = "The model to check", .isModel = true},
                {"VECTORS", "Those that it was fitted to, for the words that it fits worst", 0, unlimitedCount}},
     .makeTables = callWithTypedReport<makeHealthTables>,
     .makeDetails = makeHealthDetails,
     .tableIds = {"health", "duplicates", "worst-words", "empty-words"},
     .figureIds = {"health"},
     .listsDimensions = true,
     .extendJson = addHealthLists},
    {describeNothing, runHealth});

Step makeHealthStep() {
    return {std::string(healthKind.name), Json::object()};
}

} // namespace sparselens
