#include "core/steps/match/match_step.h"

#include "core/base/index_lists.h"
#include "core/base/text.h"
#include "core/eval/diagnostics/matching.h"
#include "core/numeric/correlation.h"
#include "core/steps/common/dimension_reports.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

constexpr std::size_t keptBestPairs = 16;

struct MatchedPair {
    std::size_t first = 0;
    std::size_t second = 0;
    double correlation = 0;
};
SPARSELENS_JSON_FIELDS(MatchedPair, first, second, correlation)

struct MatchReport : ModelsReport {
    std::size_t words = 0;
    bool ignoresSigns = false;
    std::size_t matched = 0;
    double meanCorrelation = 0;
    std::size_t alike = 0; ///< The number of pairs that reach dimensionMatchThreshold.
    std::vector<MatchedPair> pairs = {};
};
SPARSELENS_DERIVED_JSON_FIELDS(MatchReport, ModelsReport, words, ignoresSigns, matched, meanCorrelation, alike, pairs)

Result runMatch(const NoSettings& /*settings*/, std::span<const Input> inputs, const TaskContext& task) {
    if (inputs.size() != 2)
        throw Error(fmt::format("matching requires 2 models, got {}", inputs.size()));
    const Matching matching = matchColumns(*getVectors(inputs[0]), *getVectors(inputs[1]), task);
    std::vector<std::size_t> order = makeIndexRange<std::size_t>(matching.partners.size());
    std::erase_if(order, [&](std::size_t dimension) { return !matching.partners[dimension]; });
    if (order.empty())
        throw Error("every dimension has zero variance over the shared words, so no correlation is defined");
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t dimension) { return matching.computeStrength(dimension); });

    MatchReport report{{}, matching.wordCount, matching.ignoresSigns, order.size()};
    Result result = makeDimensionResult(inputs, report);
    std::vector<double> strengths;
    for (const std::size_t dimension : order) {
        const auto [partner, correlation] = matching.partners[dimension].value();
        report.pairs.push_back({dimension, partner, correlation});
        strengths.push_back(matching.computeStrength(dimension));
    }
    Matrix best(std::min(order.size(), keptBestPairs), std::min(order.size(), keptBestPairs));
    const IndexSet bestDimensions(order.begin(), order.begin() + std::ptrdiff_t(best.getRowCount()));
    const DoubleMatrix correlations =
        ColumnCorrelator(*getVectors(inputs[0]), *getVectors(inputs[1])).correlate(bestDimensions, task);
    for (std::size_t i = 0; i < best.getRowCount(); ++i) {
        for (std::size_t j = 0; j < best.getColumnCount(); ++j)
            best(i, j) = float(correlations(i, matching.partners[order[j]]->dimension));
    }
    result.arrays["best"] = std::move(best);
    report.meanCorrelation = computeMean(strengths);
    report.alike = std::ranges::count_if(strengths, [](double r) { return r >= dimensionMatchThreshold; });
    result.report = report;
    return result;
}

std::vector<ResultTable> makeMatchTables(const MatchReport& report) {
    return {{"match",
             "Matched dimensions",
             fmt::format("One to one, for the largest sum of Pearson's r over {}.{}",
                         formatCount(report.words, "shared word"),
                         report.ignoresSigns ? " A dense dimension's sign is arbitrary, so magnitudes count." : ""),
             {{"Model"},
              {"Against"},
              {"Pairs", 0},
              {report.ignoresSigns ? "Mean |r|" : "Mean r"},
              {fmt::format("With {} or more", dimensionMatchThreshold), 0}},
             {{report.models.at(0), report.models.at(1), makeNumberCell(report.matched),
               makeNumberCell(report.meanCorrelation), makeNumberCell(report.alike)}}}};
}

Report makeMatchDetails(const Result& result) {
    const MatchReport report = result.report;
    const std::vector<std::string>& models = report.models;
    const auto& best = getStoredArray<Matrix>(result, "best");
    ResultTable table{"pairs", "Pairs, the best first", {}, {{"r"}, {models.at(0)}, {models.at(1)}}};
    Figure figure{
        {}, {models[1]}, {models[0]}, {Heatmap{std::make_shared<const Matrix>(best), {"Pearson's r", -1, 1, true}}}};
    for (const MatchedPair& pair : report.pairs) {
        const Category first = makeDimensionCategory(result, 0, pair.first);
        const Category second = makeDimensionCategory(result, 1, pair.second);
        if (table.rows.size() < best.getRowCount()) {
            figure.y.categories.push_back(first);
            figure.x.categories.push_back(second);
        }
        table.rows.push_back({makeNumberCell(pair.correlation), first.label, second.label});
        table.links.push_back(first.link);
    }
    return {{table}, {{"match", figure}}};
}

} // namespace

const StepDescriptor matchKind =
    defineStep<NoSettings>({.name = "match",
                            .title = "Matched dimensions",
                            .command = "check match",
                            .summary = "Pair the dimensions of two models",
                            .inputs = {{"VECTORS", "Two MODELs, or files of vectors", 2, 2}},
                            .makeTables = callWithTypedReport<makeMatchTables>,
                            .makeDetails = makeMatchDetails,
                            .tableIds = {"match", "pairs"},
                            .figureIds = {"match"},
                            .listsDimensions = true},
                           {describeNothing, runMatch});

Step makeMatchStep() {
    return {std::string(matchKind.name), Json::object()};
}

} // namespace sparselens
