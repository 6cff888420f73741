#include "core/steps/interpretability/interpretability_step.h"

#include "core/base/index_lists.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace sparselens {

std::vector<ResultTable> makeInterpretabilityTables(const InterpretabilityReport& report) {
    ResultTable table = makeModelTable(
        report, "interpretability", "Interpretability",
        fmt::format(
            "Means over the dimensions, with 95% intervals, on {}. DistRatio is how much further an intruder is from a "
            "dimension's top five words than they are from each other; dimensions with fewer active words are skipped.",
            formatCount(report.words, "word")));
    const std::vector<InterpretabilityScores>& scores = report.scores;
    table.addColumn({"DistRatio", 3, true}, [&](std::size_t m) { return makeEstimateCell(scores.at(m).distRatio); });
    if (report.reference) {
        table.note +=
            fmt::format(" Coherence is the mean cosine in {} of the top ten among its {}, minus that of random words.",
                        *report.reference, formatCount(report.referenceWords.value(), "word"));
        table.addColumn({"Coherence", 3, true},
                        [&](std::size_t m) { return makeEstimateCell(scores.at(m).coherence.value()); });
    }
    addNumberColumn(table, {"Dimensions", 0}, scores, &InterpretabilityScores::dimensions);
    table.addColumn({"Skipped", 0}, [&](std::size_t m) {
        return makeNumberCell(std::ranges::count(scores[m].distRatioByDimension, std::optional<double>()));
    });
    return {table};
}

Report makeInterpretabilityDetails(const Result& result) {
    const InterpretabilityReport report = result.report;
    Report details;
    Figure figure;
    for (std::size_t m = 0; m < report.scores.size(); ++m) {
        const InterpretabilityScores& scores = report.scores[m];
        ResultTable& table = details.tables.emplace_back(makeDimensionTable(
            result, m, makeIndexRange<std::size_t>(scores.dimensions), makeNumberedId("dimensions", m)));
        const auto addMeasure = [&](std::size_t panel, const char* title, const DimensionScores& values) {
            table.addColumn({title}, [&](std::size_t row) { return makeNumberCell(values.at(row)); });
            if (m == 0)
                figure.panels.push_back({{}, makeRankAxis(), {title}});
            figure.panels.at(panel).layers.emplace_back(makeRankedPoints(result, m, values));
        };
        addMeasure(0, "DistRatio", scores.distRatioByDimension);
        if (scores.coherenceByDimension)
            addMeasure(1, "Coherence", *scores.coherenceByDimension);
    }
    details.figures = {{"interpretability", figure}};
    return details;
}

} // namespace sparselens
