#include "core/steps/similarity/pair_errors.h"

#include "core/base/text.h"
#include "core/numeric/correlation.h"
#include "core/steps/similarity/similarity_step.h"

#include <fmt/format.h>

namespace sparselens {

PairErrors::PairErrors(const Result& result, std::size_t dataset, std::size_t model) {
    const SimilarityReport report = result.report;
    title_ = report.models.at(model) + ", " + report.datasets.at(dataset).name;
    color_ = report.getColor(model);
    const auto& first = getStoredArray<Lexicon>(result, fmt::format("{}/first", dataset));
    const auto& second = getStoredArray<Lexicon>(result, fmt::format("{}/second", dataset));
    const auto& ratings = getStoredArray<std::vector<double>>(result, fmt::format("{}/ratings", dataset));
    const auto& cosines = getStoredArray<std::vector<double>>(result, fmt::format("{}/cosines/{}", dataset, model));
    const std::vector<double> ratingRanks = SortedValues(ratings).computeCentredRanks();
    const std::vector<double> cosineRanks = SortedValues(cosines).computeCentredRanks();
    for (std::size_t i = 0; i < ratings.size(); ++i) {
        pairs_.push_back({std::string(first[i]), std::string(second[i]), ratings[i], cosines[i],
                          100 * (cosineRanks[i] - ratingRanks[i]) / double(ratings.size())});
    }
    std::ranges::stable_sort(pairs_, {}, [](const Pair& pair) { return -std::abs(pair.gap); });
}

ResultTable PairErrors::makeTable() const {
    ResultTable table{"pairs",
                      "Pairs, the worst first",
                      "Gap: the cosine's percentile minus the rating's. Above zero, the model finds the words more "
                      "alike than people do.",
                      {{"Word"}, {"Other word"}, {"Rating", 2}, {"Cosine"}, {"Gap", 0}}};
    for (const Pair& pair : pairs_)
        table.rows.push_back({sanitizeUtf8(pair.first), sanitizeUtf8(pair.second), Score{pair.rating},
                              Score{pair.cosine}, Score{pair.gap}});
    return table;
}

Figure PairErrors::makeFigure(std::optional<std::size_t> selected) const {
    constexpr std::size_t labelsPerDirection = 5;
    constexpr std::size_t vermilion = 5;
    constexpr std::size_t grey = 6;
    Scatter all{.colour = color_};
    Scatter worst{.colour = color_ == vermilion || color_ == denseColour ? sparseColour : vermilion, .labelled = true};
    std::array<std::size_t, 2> named{};
    for (std::size_t row = 0; row < pairs_.size(); ++row) {
        const Pair& pair = pairs_[row];
        const Point point{
            pair.rating, pair.cosine, sanitizeUtf8(pair.first + " – " + pair.second), {.word = pair.first}};
        const bool isNamed = selected ? row == selected : named[pair.gap > 0]++ < labelsPerDirection;
        (isNamed ? worst : all).points.push_back(point);
    }
    if (selected)
        all.colour = grey;
    return {title_, {"Human rating"}, {"Cosine"}, {std::move(all), std::move(worst)}};
}

} // namespace sparselens
