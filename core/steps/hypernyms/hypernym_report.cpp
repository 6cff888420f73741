#include "core/base/text.h"
#include "core/hypernym/pairs_ranker.h"
#include "core/steps/hypernyms/hypernym_step.h"

#include <fmt/format.h>

namespace sparselens {

std::vector<ResultTable> makeHypernymTables(const HypernymReport& report) {
    if (report.scores.empty())
        return {};
    ResultTable table{"hypernyms",
                      "Hypernym discovery",
                      fmt::format("Percent, by the {} rule, on {}{}.", report.rule,
                                  formatCount(report.queries, "query", "queries"),
                                  report.heldOut == true ? " held out from the training pairs" : ""),
                      {{"System"}}};
    if (report.queriesCovered)
        table.note += fmt::format(" The vectors cover {} of them in full.", *report.queriesCovered);
    for (const char* heading : {"MAP", "MRR", "P@1", "P@3", "P@5", "P@15"})
        table.columns.push_back({heading, 2, true});
    for (const SystemScores& scores : report.scores) {
        std::vector<Cell>& row = table.rows.emplace_back(1, scores.system);
        for (const double value : {scores.map, scores.mrr, scores.pAt1, scores.pAt3, scores.pAt5, scores.pAt15})
            row.emplace_back(Score{100 * value});
    }
    return {table};
}

Figure makeDimensionPairsFigure(const Result& result, QueryType type,
                                const std::function<std::string(std::size_t)>& getName) {
    constexpr std::size_t count = 18;
    const QueryType trainedOn = TrainingSet(readStoredHypernyms(result).training).getTrainedType(type);
    const Matrix weights = readStoredRankerWeights(result).at(std::string(queryTypeNames[std::size_t(trainedOn)]));
    if (weights.getRowCount() <= 1)
        return {"This ranker has no pairs of dimensions"};
    Figure figure{"The strongest pairs of dimensions", {"The hypernym's"}, {"The query's"}};
    const auto addCategory = [&](Axis& axis, std::size_t dimension) {
        if (std::ranges::none_of(axis.categories, [&](const Category& c) { return c.link.dimension == dimension; }))
            axis.categories.push_back({getName(dimension), {.dimension = dimension}});
    };
    float largest = 1e-6F;
    for (const DimensionPair& pair : findStrongestPairs(weights, count)) {
        addCategory(figure.y, pair.ofQuery);
        addCategory(figure.x, pair.ofHypernym);
        largest = std::max(largest, pair.weight);
    }
    Matrix cells(figure.y.categories.size(), figure.x.categories.size());
    for (std::size_t i = 0; i < cells.getRowCount(); ++i) {
        for (std::size_t j = 0; j < cells.getColumnCount(); ++j)
            cells(i, j) = weights(*figure.y.categories[i].link.dimension, *figure.x.categories[j].link.dimension);
    }
    figure.layers = {Heatmap{std::make_shared<const Matrix>(std::move(cells)), {"Log-odds", -largest, largest, true}}};
    return figure;
}

} // namespace sparselens
