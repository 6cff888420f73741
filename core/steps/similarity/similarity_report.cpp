#include "core/steps/similarity/similarity_step.h"

#include "core/base/text.h"
#include "core/steps/similarity/pair_errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sparselens {

std::vector<ResultTable> makeSimilarityTables(const SimilarityReport& report) {
    const std::string draws = formatCount(report.resamples, "resample") + " of the pairs";
    ResultTable scores = makeModelTable(report, "similarity", "Word similarity", "");
    ResultTable coverage =
        makeModelTable(report, "similarity-coverage", "Coverage", "The pairs that each model has by itself.");
    ResultTable differences =
        makeDifferencesTable("similarity-differences", "In Spearman's ρ, with a paired test from " + draws + ".");
    std::vector<std::string> used;
    for (const PairSetScores& dataset : report.datasets) {
        scores.addColumn({dataset.name, 3, true},
                         [&](std::size_t m) { return makeEstimateCell(dataset.spearman.at(m)); });
        coverage.addColumn({dataset.name, 0},
                           [&](std::size_t m) { return makeNumberCell(dataset.pairsCovered.at(m)); });
        addDifferences(differences, report, dataset.name, dataset.differences);
        used.push_back(
            fmt::format("{}: {}", dataset.name, formatCoverage(dataset.pairsUsed, dataset.pairsTotal, "pair")));
    }
    scores.note = fmt::format("Spearman's ρ of cosines and ratings, with 95% intervals from {}. {}.", draws,
                              fmt::join(used, "; "));
    if (coverage.rows.size() == 1)
        coverage.rows.clear();
    return removeEmptyTables({scores, differences, coverage});
}

Report makeSimilarityDetails(const Result& result) {
    const SimilarityReport report = result.report;
    ResultTable table = makeSimilarityTables(report).front();
    for (std::size_t column = 1; const PairSetScores& dataset : report.datasets)
        table.columns[column++].heading += fmt::format(" ({}\u00a0pairs)", fmt::group_digits(dataset.pairsUsed));
    Report details{.figures = {{"similarity", makeTableBars(report, table, "Spearman's ρ")}}};
    for (std::size_t dataset = 0; dataset < report.datasets.size(); ++dataset) {
        Figure scatters{report.datasets[dataset].name};
        for (std::size_t model = 0; model < report.models.size(); ++model)
            scatters.panels.emplace_back(PairErrors(result, dataset, model).makeFigure()).title = report.models[model];
        details.figures.push_back({makeNumberedId("pairs", dataset), std::move(scatters)});
    }
    return details;
}

} // namespace sparselens
