#include "core/base/text.h"
#include "core/schema/step.h"
#include "core/steps/common/score_tables.h"
#include "core/steps/sweep/sweep_runs.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

/// A point's lambda, or its K.
double getSweptValue(const Json& point) {
    return point.contains("active") ? point["active"] : point.at("lambda");
}

std::string_view getSweptSymbol(const Json& point) {
    return point.contains("active") ? "K" : "λ";
}

/// Null for a point that an earlier release stored.
Json getFvu(const Json& point) {
    return point.value("fvu", Json());
}

/// Adds a point for each fit that has a `getY` value, and for each number of dimensions a line through the means over
/// the seeds.
Figure addSweepSeries(Figure panel, const Json& report, const std::function<double(const Json&)>& getX,
                      const std::function<Json(const Json&)>& getY) {
    struct Sums {
        double x = 0;
        double y = 0;
        double count = 0;
    };
    std::map<std::size_t, std::pair<Scatter, std::map<double, Sums>>> series;
    for (std::size_t index = 0; index < report.at("points").size(); ++index) {
        const Json& point = report["points"][index];
        auto& [fits, bySweptValue] = series[point.at("dimensions")];
        const Json y = getY(point);
        if (y.is_null())
            continue;
        fits.points.push_back({getX(point),
                               y,
                               fmt::format("{}, {} {}, seed {}", formatCount(point["dimensions"], "dimension"),
                                           getSweptSymbol(point), getSweptValue(point), point.at("seed").get<int>()),
                               {.model = index, .opensModel = true}});
        Sums& sums = bySweptValue[getSweptValue(point)];
        sums = {sums.x + getX(point), sums.y + y.get<double>(), sums.count + 1};
    }
    for (std::size_t colour = 0; auto& [dimensions, entry] : series) {
        Curve means{formatCount(dimensions, "dimension"), entry.first.colour = colour++};
        for (const auto& [value, sums] : entry.second) {
            means.x.push_back(sums.x / sums.count);
            means.y.push_back(sums.y / sums.count);
        }
        panel.layers.insert(panel.layers.end(), {std::move(means), std::move(entry.first)});
    }
    return panel;
}

} // namespace

std::vector<ResultTable> makeSweepTables(const Json& report) {
    ResultTable table{"sweep",
                      "Sweep",
                      "Error is the share of the vectors' sum of squares that the model misses.",
                      {{"Point", 0}, {"Dimensions", 0}, {"λ", 3}, {"Seed", 0}, {"% zeros", 1}}};
    const Json& points = report.at("points");
    for (const Json& point : points) {
        const double value = getSweptValue(point);
        if (point.contains("active"))
            table.columns[2] = {std::string(getSweptSymbol(point)), 0};
        else
            table.columns[2].decimals =
                std::clamp(1 - int(std::floor(std::log10(value))), table.columns[2].decimals, 9);
        table.links.push_back({.model = table.rows.size(), .opensModel = true});
        table.rows.push_back({Score{double(table.rows.size())}, makeNumberCell(point.at("dimensions")), Score{value},
                              makeNumberCell(point.at("seed")), makeNumberCell(point.at("sparsity"), 100)});
    }
    ResultTable fvuTable = table;
    fvuTable.id = "fvu";
    fvuTable.title = "FVU and L0";
    fvuTable.note = "FVU is the sum of squared errors over the sum of squared deviations from the mean vector.";
    fvuTable.addColumn({"L0", 1}, [&](std::size_t row) { return makeNumberCell(points[row].at("nonzeros_per_word")); });
    fvuTable.addColumn({"FVU"}, [&](std::size_t row) {
        return getFvu(points[row]).is_null() ? Cell() : makeNumberCell(getFvu(points[row]));
    });
    // The first measure is the error, for which lower is better.
    for (std::size_t measure = 0; measure < report.at("measures").size(); ++measure)
        table.addColumn({report["measures"][measure], 3, measure > 0}, [&](std::size_t row) {
            const Json& score = points[row].at("scores").at(measure);
            return score.is_null() ? Cell() : makeNumberCell(score);
        });
    return {table, fvuTable};
}

Report makeSweepDetails(const Result& result) {
    const Json& report = result.report;
    Figure scores;
    for (std::size_t measure = 0; measure < report.at("measures").size(); ++measure) {
        scores.panels.push_back(addSweepSeries(
            {report["measures"][measure], {"Sparsity, % zeros"}}, report,
            [](const Json& point) { return 100 * point.at("sparsity").get<double>(); },
            [measure](const Json& point) { return point.at("scores").at(measure); }));
    }
    Report details{.figures = {{"sweep", scores}}};
    if (std::ranges::any_of(report.at("points"), [](const Json& point) { return !getFvu(point).is_null(); })) {
        details.figures.push_back(
            {"fvu", addSweepSeries(
                        {{}, {"Active dimensions per row (L0)"}, {"FVU"}}, report,
                        [](const Json& point) { return point.at("nonzeros_per_word").get<double>(); }, getFvu)});
    }
    return details;
}

} // namespace sparselens
