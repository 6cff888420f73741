#include "core/steps/norms/norms_step.h"

#include "core/base/text.h"
#include "core/steps/norms/property_details.h"

#include <fmt/format.h>
#include <ranges>

namespace sparselens {

std::vector<ResultTable> makeNormsTables(const NormsReport& report) {
    ResultTable table = makeModelTable(report, "norms", "Property norms",
                                       "F1 × 100 of a logistic regression for each property, in five folds. " +
                                           formatNormsCoverage(report) + ".");
    for (const std::string& name : report.propertiesByClass | std::views::keys)
        table.addColumn({name, 1, true},
                        [&](std::size_t m) { return makeNumberCell(report.scores.at(m).f1ByClass.at(name), 100); });
    addNumberColumn(table, {"Overall", 1, true}, report.scores, &NormsScores::f1, 100);
    return {table};
}

Report makeNormsDetails(const Result& result) {
    const NormsReport scores = result.report;
    const PropertyDetails details(result);
    const std::vector<std::size_t> all = filterProperties(details.getNorms());
    Report report{{details.makeScoresTable(all)},
                  {{"norms", makeTableBars(scores, makeNormsTables(scores).front(), "F1 × 100")},
                   {"coefficients", details.makeCoefficientsFigure(all, details.listAllModels(), {})}}};
    Figure byClass;
    for (const auto& [name, properties] : getClasses(details.getNorms()))
        byClass.panels.push_back(
            details.makeCoefficientsFigure(properties, details.listAllModels(), sanitizeUtf8(name)));
    shareValueAxis(byClass);
    if (!byClass.panels.empty())
        report.figures.push_back({"coefficients-by-class", std::move(byClass)});
    return report;
}

Report makePropertyReport(const Result& result, std::string_view name, const DimensionNamer& getName) {
    const PropertyDetails details(result);
    const std::optional<std::size_t> property = details.getNorms().properties.find(name);
    if (!property)
        throw Error(details.getNorms().name, fmt::format("property “{}” is not among the scored properties, such as {}",
                                                         name, details.getNorms().properties.formatSample()));
    Report report{
        .figures = {{"property-coefficients", details.makeCoefficientsFigure({&*property, 1}, details.listAllModels(),
                                                                             sanitizeUtf8(name), getName)}}};
    for (const std::size_t model : details.listAllModels()) {
        addNumbered(report, details.makeErrorTable(*property, model), model);
        report.tables.back().note = fmt::format("{}, “{}”.", details.getModels()[model], sanitizeUtf8(name));
        report.figures.push_back(
            {makeNumberedId("weights", model), details.makeWeightsFigure(*property, model, getName)});
    }
    return report;
}

} // namespace sparselens
