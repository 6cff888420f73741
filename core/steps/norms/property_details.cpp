#include "core/steps/norms/property_details.h"

#include "core/base/index_lists.h"
#include "core/base/text.h"
#include "core/steps/norms/norms_step.h"

#include <fmt/format.h>

#include <numeric>

namespace sparselens {

std::string getDimensionNumber(std::size_t, std::size_t dimension) {
    return fmt::format("Dimension {}", dimension);
}

ResultTable makePropertyTable(const PropertyNorms& norms, std::span<const std::size_t> properties) {
    ResultTable table{{}, {}, {}, {{"Property"}, {"Concepts", 0}}};
    for (const std::size_t property : properties)
        table.rows.push_back(
            {sanitizeUtf8(norms.properties[property]), Score{double(norms.incidence.getRow(property).size())}});
    if (norms.classes.size() > 0)
        table.addColumn({"Class"}, [&](std::size_t row) { return sanitizeUtf8(norms.classes[properties[row]]); });
    return table;
}

PropertyDetails::PropertyDetails(const Result& result)
    : norms_(readStoredNorms(result)), report_(result.report.get<ModelsReport>()) {
    for (const std::size_t model : listAllModels())
        predictions_.push_back(readStoredPredictions(result, model));
}

std::vector<std::size_t> PropertyDetails::listAllModels() const {
    return makeIndexRange<std::size_t>(report_.models.size());
}

ResultTable PropertyDetails::makeScoresTable(std::span<const std::size_t> properties) const {
    ResultTable table = makePropertyTable(norms_, properties);
    table.id = "properties";
    table.title = "F1 × 100 of each property";
    for (const std::size_t model : listAllModels()) {
        table.addColumn({report_.models[model], 1},
                        [&](std::size_t row) { return Score{100 * predictions_[model].f1[properties[row]]}; });
    }
    // The scores directly follow the name, where they are visible without scrolling.
    const auto moveScores = [&](auto& cells) {
        std::rotate(cells.begin() + 1, cells.end() - std::ptrdiff_t(report_.models.size()), cells.end());
    };
    moveScores(table.columns);
    std::ranges::for_each(table.rows, moveScores);
    return table;
}

ResultTable PropertyDetails::makeErrorTable(std::size_t property, std::size_t model) const {
    const SparseRow truth = norms_.incidence.getRow(property);
    const SparseRow predicted = predictions_[model].probabilities.getRow(property);
    std::vector<std::pair<float, std::uint32_t>> falseNegatives;
    std::vector<std::pair<float, std::uint32_t>> falsePositives;
    for (std::size_t k = 0; k < predicted.size(); ++k) {
        if (!std::ranges::binary_search(truth.columns, predicted.columns[k]))
            falsePositives.emplace_back(predicted.values[k], predicted.columns[k]);
        else if (predicted.values[k] <= 0.5F)
            falseNegatives.emplace_back(predicted.values[k], predicted.columns[k]);
    }
    std::ranges::sort(falseNegatives);
    std::ranges::sort(falsePositives, std::greater());
    ResultTable table{"mistakes",
                      fmt::format("{} among {}; {}", formatCount(falseNegatives.size(), "false negative"),
                                  formatCount(truth.size(), "concept"),
                                  formatCount(falsePositives.size(), "false positive")),
                      {},
                      {{"Concept"}, {"Error"}, {"Probability", 2}}};
    for (const auto* group : {&falseNegatives, &falsePositives}) {
        for (const auto& [probability, row] : *group)
            table.rows.push_back({sanitizeUtf8(norms_.concepts[row]),
                                  group == &falseNegatives ? "False negative" : "False positive", Score{probability}});
    }
    return table;
}

Category PropertyDetails::makeDimensionCategoryAt(std::size_t property, std::size_t model, std::size_t rank,
                                                  const DimensionNamer& getName) const {
    const std::size_t dimension = predictions_[model].dimensions[property * keptWeights + rank];
    return {getName(model, dimension), {.dimension = dimension, .model = model}};
}

Figure PropertyDetails::makeWeightsFigure(std::size_t property, std::size_t model,
                                          const DimensionNamer& getName) const {
    Figure figure{"Best dimensions for “" + sanitizeUtf8(norms_.properties[property]) + "”",
                  {"Weight, mean over the folds"}};
    Bars bars{.colour = report_.getColor(model), .horizontal = true};
    for (std::size_t rank = 0; rank < keptWeights && predictions_[model].weights(property, rank) != 0; ++rank) {
        figure.y.categories.push_back(makeDimensionCategoryAt(property, model, rank, getName));
        bars.positions.push_back(double(rank));
        bars.lengths.push_back(predictions_[model].weights(property, rank));
    }
    figure.layers.emplace_back(std::move(bars));
    return figure;
}

Figure PropertyDetails::makeCoefficientsFigure(std::span<const std::size_t> properties,
                                               std::span<const std::size_t> models, std::string title,
                                               const DimensionNamer& getName) const {
    Figure figure{
        std::move(title), {"Rank of the coefficient"}, {properties.size() == 1 ? "Magnitude" : "Mean magnitude"}};
    for (std::size_t rank = 1; rank <= keptWeights; ++rank)
        figure.x.categories.push_back({std::to_string(rank)});
    for (const std::size_t model : models) {
        Bars bars{report_.models[model], report_.getColor(model), std::vector<double>(keptWeights),
                  computeMeanWeightMagnitudes(predictions_[model].weights, properties)};
        std::iota(bars.positions.begin(), bars.positions.end(), 0);
        for (std::size_t rank = 0; rank < keptWeights && properties.size() == 1; ++rank)
            bars.meanings.push_back(
                bars.lengths[rank] > 0 ? makeDimensionCategoryAt(properties[0], model, rank, getName) : Category());
        figure.layers.emplace_back(std::move(bars));
    }
    groupBars(figure);
    return figure;
}

} // namespace sparselens
