#include "core/steps/dimensions/dimensions_step.h"

#include "core/base/text.h"
#include "core/steps/dimensions/dimension_matches.h"

#include <fmt/format.h>

namespace sparselens {

std::vector<ResultTable> makeDimensionsTables(const DimensionsReport& report) {
    const std::string shuffles = formatCount(report.shuffles, "shuffle") + " of the concepts";
    ResultTable matches =
        makeModelTable(report, "best-dimension", "Best single dimension",
                       fmt::format("The mean |ρ| of each property with its best dimension, against {}. {}.", shuffles,
                                   formatNormsCoverage(report)));
    if (report.refit)
        matches.note += fmt::format(" Fitted to these concepts at {:.1f}% sparsity (λ {:.3g}).",
                                    100 * report.refit->sparsity, report.refit->lambda);
    addNumberColumn(matches, {"Dimensions", 0}, report.scores, &BestDimensionScores::dimensions);
    addNumberColumn(matches, {"Above chance", 3, true}, report.scores, &BestDimensionScores::aboveChance);
    addNumberColumn(matches, {"Best |ρ|"}, report.scores, &BestDimensionScores::bestRho);
    addNumberColumn(matches, {"Shuffled"}, report.scores, &BestDimensionScores::bestRhoShuffled);
    addNumberColumn(matches, {"% with p ≤ 0.05", 1, true}, report.scores, &BestDimensionScores::significant, 100);

    ResultTable wins =
        makeModelTable(report, "win-rates", fmt::format("Properties that {} matches better, in %", report.models.at(0)),
                       "Calibrated: by how far each model is above its own chance level. Raw: Derby et al.'s figure, "
                       "which shows nothing unless it exceeds its shuffled value.");
    wins.columns.front().heading = "Against";
    wins.rows.erase(wins.rows.begin());
    addNumberColumn(wins, {"Calibrated", 1}, report.comparisons, &WinRateComparison::winRateCalibrated, 100);
    addNumberColumn(wins, {"Calibrated, shuffled", 1}, report.comparisons,
                    &WinRateComparison::winRateCalibratedShuffled, 100);
    addNumberColumn(wins, {"Raw", 1}, report.comparisons, &WinRateComparison::winRate, 100);
    addNumberColumn(wins, {"Raw, shuffled", 1}, report.comparisons, &WinRateComparison::winRateShuffled, 100);
    return {matches, wins};
}

Report makeDimensionsDetails(const Result& result) {
    constexpr std::size_t heatmapRows = 40;
    const DimensionsReport report = result.report;
    ResultTable table = makeModelTable(report, {}, {}, {});
    addNumberColumn(table, {"Above chance"}, report.scores, &BestDimensionScores::aboveChance);
    addNumberColumn(table, {"Observed"}, report.scores, &BestDimensionScores::bestRho);
    addNumberColumn(table, {"Shuffled"}, report.scores, &BestDimensionScores::bestRhoShuffled);
    Report details{.figures = {{"best-dimension", makeTableBars(report, table, "Best dimension, mean |ρ|")}}};
    for (std::size_t model = 0; model < report.models.size(); ++model) {
        const PropertyMatches matches(result, model);
        addNumbered(details, matches.makeTable(), model);
        details.figures.push_back({makeNumberedId("matches", model), matches.makeHeatmap(0, heatmapRows)});
    }
    return details;
}

} // namespace sparselens
