#include "core/steps/common/score_tables.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace sparselens {

std::vector<ModelDifference> computePairwiseDifferences(std::span<const Resampled> scores) {
    std::vector<ModelDifference> differences;
    for (std::size_t first = 0; first < scores.size(); ++first) {
        for (std::size_t second = first + 1; second < scores.size(); ++second) {
            const auto [estimate, p] = computeDifference(scores[first], scores[second]);
            differences.push_back({estimate, first, second, p});
        }
    }
    return differences;
}

ResultTable makeModelTable(const ModelsReport& report, std::string id, std::string title, std::string note) {
    ResultTable table{std::move(id), std::move(title), std::move(note), {{"Model"}}};
    for (const std::string& name : report.models)
        table.rows.push_back({name});
    return table;
}

Cell makeNumberCell(std::optional<double> number, double factor) {
    return !number || std::isnan(*number) ? Cell() : Score{factor * *number};
}

Cell makeEstimateCell(const std::optional<Estimate>& estimate) {
    if (!estimate)
        return {};
    const auto [value, low, high] = *estimate;
    return Score{value, low < high ? std::optional(std::pair(low, high)) : std::nullopt};
}

ResultTable makeDifferencesTable(std::string id, std::string note) {
    return {
        std::move(id), "Differences between models", std::move(note), {{"Data"}, {"Models"}, {"Difference"}, {"p", 4}}};
}

void addDifferences(ResultTable& table, const ModelsReport& report, const std::string& data,
                    std::span<const ModelDifference> differences) {
    for (const ModelDifference& difference : differences)
        table.rows.push_back({data, report.models.at(difference.first) + " − " + report.models.at(difference.second),
                              makeEstimateCell(difference), makeNumberCell(difference.p)});
}

std::vector<ResultTable> removeEmptyTables(std::vector<ResultTable> tables) {
    std::erase_if(tables, [](const ResultTable& table) { return table.rows.empty(); });
    return tables;
}

std::string formatCoverage(std::size_t used, std::size_t total, std::string_view singular, std::string_view plural) {
    return fmt::format("{} of {}", fmt::group_digits(used), formatCount(total, singular, plural));
}

std::string makeNumberedId(std::string_view id, std::size_t index) {
    return fmt::format("{}-{}", id, index + 1);
}

void addNumbered(Report& report, ResultTable table, std::size_t index) {
    table.id = makeNumberedId(table.id, index);
    report.tables.push_back(std::move(table));
}

Figure makeTableBars(const ModelsReport& report, const ResultTable& table, std::string valueTitle) {
    Figure figure{.y = {.title = std::move(valueTitle)}};
    for (const Column& column : std::span(table.columns).subspan(1))
        figure.x.categories.push_back({column.heading});
    for (std::size_t model = 0; model < table.rows.size(); ++model) {
        Bars bars{table.formatCellAt(model, 0), report.getColor(model)};
        bool hasIntervals = false;
        for (const Cell& cell : std::span(table.rows[model]).subspan(1)) {
            const auto& score = std::get<Score>(cell);
            bars.positions.push_back(double(bars.positions.size()));
            bars.lengths.push_back(score.value);
            bars.intervals.push_back(score.interval.value_or(std::pair(score.value, score.value)));
            hasIntervals |= score.interval.has_value();
        }
        if (!hasIntervals)
            bars.intervals.clear();
        figure.layers.emplace_back(std::move(bars));
    }
    groupBars(figure);
    // A single group would be stretched into overly wide bars.
    if (figure.x.categories.size() == 1 && table.rows.size() < 5)
        figure.x.from = -*(figure.x.to = 1.2);
    return figure;
}

} // namespace sparselens
