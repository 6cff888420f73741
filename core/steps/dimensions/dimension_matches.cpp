#include "core/steps/dimensions/dimension_matches.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace sparselens {

PropertyMatches::PropertyMatches(const Result& result, std::size_t model, std::string_view className)
    : result_(result), report_(result.report.get<DimensionsReport>()), model_(model), norms_(readStoredNorms(result)),
      correlations_(getStoredArray<Matrix>(result, fmt::format("{}/correlations", model))) {
    const auto& chance = getStoredArray<std::vector<double>>(result, fmt::format("{}/chance", model));
    for (const std::size_t property : filterProperties(norms_, className)) {
        const std::span<const float> row = correlations_.getRow(property);
        const auto best = std::ranges::max_element(row, {}, [](float rho) { return std::abs(rho); });
        matches_.push_back({property, std::size_t(best - row.begin()), std::abs(*best) - chance[property]});
    }
    std::ranges::stable_sort(matches_, std::greater(), &Match::aboveChance);
}

std::string PropertyMatches::getDimensionLabel(std::size_t dimension) const {
    return fmt::format("{}: {}", dimension,
                       getStoredArray<Lexicon>(result_, fmt::format("{}/labels", model_))[dimension]);
}

Link PropertyMatches::getLink(std::size_t row) const {
    return report_.refit ? Link() : Link{.dimension = matches_[row].dimension, .model = model_};
}

ResultTable PropertyMatches::makeTable() const {
    ResultTable table{"matches",
                      fmt::format("Best dimensions of {}", report_.models.at(model_)),
                      "Above chance: |ρ| minus its mean on shuffled concepts.",
                      {{"Property"}, {"Above chance"}, {"ρ"}, {"Dimension"}}};
    for (const auto& [property, dimension, aboveChance] : matches_) {
        table.rows.push_back({sanitizeUtf8(norms_.properties[property]), Score{aboveChance},
                              Score{correlations_(property, dimension)}, getDimensionLabel(dimension)});
    }
    return table;
}

Figure PropertyMatches::makeHeatmap(std::size_t first, std::size_t count) const {
    Figure figure{report_.models.at(model_), {"Dimension, with its top concepts"}};
    // Properties that share a dimension are adjacent, so the matches form a staircase pattern.
    std::vector<std::size_t> dimensions;
    std::vector<std::pair<std::size_t, std::size_t>> columnsAndRows;
    for (std::size_t row = first; row < std::min(first + count, matches_.size()); ++row) {
        const auto column = std::size_t(std::ranges::find(dimensions, matches_[row].dimension) - dimensions.begin());
        if (column == dimensions.size()) {
            dimensions.push_back(matches_[row].dimension);
            figure.x.categories.push_back({getDimensionLabel(dimensions.back()), getLink(row)});
        }
        columnsAndRows.emplace_back(column, row);
    }
    std::ranges::sort(columnsAndRows);
    Matrix values(columnsAndRows.size(), dimensions.size());
    for (std::size_t i = 0; i < values.getRowCount(); ++i) {
        const std::size_t property = matches_[columnsAndRows[i].second].property;
        figure.y.categories.push_back({sanitizeUtf8(norms_.properties[property])});
        for (std::size_t j = 0; j < values.getColumnCount(); ++j)
            values(i, j) = correlations_(property, dimensions[j]);
    }
    figure.layers.emplace_back(
        Heatmap{std::make_shared<const Matrix>(std::move(values)), {"Spearman's ρ", -1, 1, true}});
    return figure;
}

} // namespace sparselens
