#include "core/steps/common/dimension_reports.h"

#include "core/base/index_lists.h"
#include "core/base/text.h"
#include "core/inspect/dimensions.h"
#include "core/io/vectors/word_list.h"
#include "core/numeric/correlation.h"

#include <fmt/format.h>

namespace sparselens {

Result makeDimensionResult(std::span<const Input> models, ModelsReport& report) {
    Result result;
    for (std::size_t m = 0; m < models.size(); ++m) {
        report.models.push_back(sanitizeUtf8(models[m].name));
        result.arrays[fmt::format("{}/labels", m)] = getLexicon(listTopWordTexts(*getVectors(models[m]), 4));
    }
    return result;
}

std::optional<MeanEstimate> computeMeanWithInterval(const DimensionScores& values) {
    std::vector<double> known;
    for (const std::optional<double> value : values) {
        if (value)
            known.push_back(*value);
    }
    if (known.empty())
        return {};
    const auto count = double(known.size());
    const double mean = computeMean(known);
    const double margin =
        count > 1 ? 1.96 * std::sqrt(std::max(0.0, computeDot(known, known) / count - mean * mean) / (count - 1)) : 0;
    return MeanEstimate{{mean, mean - margin, mean + margin}, known.size()};
}

std::string getStoredName(const Result& result, std::size_t model, std::size_t dimension) {
    const std::string_view name = getStoredArray<Lexicon>(result, fmt::format("{}/labels", model))[dimension];
    return name.empty() ? "(unused)" : std::string(name);
}

Category makeDimensionCategory(const Result& result, std::size_t model, std::size_t dimension) {
    return {fmt::format("{}: {}", dimension, getStoredName(result, model, dimension)),
            {.dimension = dimension, .model = model}};
}

std::vector<std::size_t> sortDimensionsByScore(const DimensionScores& scores) {
    std::vector<std::size_t> order = makeIndexRange<std::size_t>(scores.size());
    std::erase_if(order, [&](std::size_t dimension) { return !scores[dimension]; });
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t dimension) { return *scores[dimension]; });
    return order;
}

ResultTable makeDimensionTable(const Result& result, std::size_t model, std::span<const std::size_t> order,
                               std::string id) {
    ResultTable table{std::move(id),
                      fmt::format("Dimensions of {}", result.report.get<ModelsReport>().models.at(model)),
                      {},
                      {{"#", 0}, {"Dimension"}}};
    for (const std::size_t dimension : order) {
        table.rows.push_back({Score{double(dimension)}, getStoredName(result, model, dimension)});
        table.links.push_back({.dimension = dimension, .model = model});
    }
    return table;
}

Scatter makeRankedPoints(const Result& result, std::size_t model, const DimensionScores& scores) {
    const std::vector<std::size_t> order = sortDimensionsByScore(scores);
    const ModelsReport report = result.report;
    Scatter points{report.models.at(model), report.getColor(model)};
    for (const std::size_t dimension : order) {
        const auto [label, link] = makeDimensionCategory(result, model, dimension);
        points.points.push_back(
            {100 * (double(points.points.size()) + 0.5) / double(order.size()), *scores[dimension], label, link});
    }
    return points;
}

Axis makeRankAxis() {
    return {"% of the dimensions, the best first", {}, 0, 100};
}

} // namespace sparselens
