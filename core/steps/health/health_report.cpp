#include "core/steps/health/health_step.h"

#include "core/base/text.h"
#include "core/data/normalization.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

constexpr const char* activeDimensionsCheck = "Active dimensions per row (L0)";

ResultTable makeDuplicatesTable(const HealthReport& report, const Result& result) {
    ResultTable table{
        "duplicates",
        "Near-duplicate dimensions",
        fmt::format("Their values correlate, or their rows of the dictionary have a cosine, of {} or more.",
                    duplicateSimilarityThreshold),
        {{"#", 0}, {"Dimension"}, {"Other #", 0}, {"Other dimension"}, {"r"}, {"Cosine"}}};
    for (const auto& [first, second, correlation, cosine] : report.duplicates) {
        table.rows.push_back({makeNumberCell(first), getStoredName(result, 0, first), makeNumberCell(second),
                              getStoredName(result, 0, second), makeNumberCell(correlation), makeNumberCell(cosine)});
        table.links.push_back({.dimension = first});
    }
    return table;
}

ResultTable makeWordTable(const Lexicon& words, std::string id, std::string title) {
    ResultTable table{std::move(id), std::move(title), {}, {{"Word"}}};
    for (std::size_t row = 0; row < words.size(); ++row) {
        table.rows.push_back({sanitizeUtf8(words[row])});
        table.links.push_back({.word = std::string(words[row])});
    }
    return table;
}

} // namespace

std::vector<ResultTable> makeHealthTables(const HealthReport& report) {
    ResultTable table{
        "health",
        fmt::format("Health of {}", report.models.at(0)),
        fmt::format("{} and {}.", formatCount(report.words, "word"), formatCount(report.dimensions, "dimension")),
        {{"Check"}, {"Found", 0}, {"What to change"}}};
    const auto add = [&](const char* check, double found, double limit, const char* advice) {
        table.rows.push_back({check, Score{found}, found > limit ? advice : "Nothing"});
    };
    add("Unused dimensions", report.unusedDimensions, 0, "Fewer dimensions, or a smaller λ");
    add("Dimensions of under five words", report.rareDimensions, 0, "Fewer dimensions, or a smaller λ");
    add("Near-duplicate pairs", report.nearDuplicates, 0,
        report.meanAtomCosine > maxMeanFraction ? "The normalisation columns: the atoms repeat the mean vector"
                                                : "Fewer dimensions");
    add("Words without a code", report.emptyWords, 0, "A smaller λ, or normalised vectors");
    add(activeDimensionsCheck, report.nonzerosPerWord, std::max(10.0, double(report.dimensions) / 10),
        "A larger λ or a smaller K, if words are to be read");
    if (report.unexplained)
        add("% of the vectors unexplained", 100 * *report.unexplained, 50,
            "A smaller λ, a larger K, or more dimensions");
    if (!report.converged)
        table.rows.push_back({"Not converged", {}, "More iterations"});
    return {table};
}

Report makeHealthDetails(const Result& result) {
    const HealthReport health = result.report;
    const auto& active = getStoredArray<std::vector<double>>(result, "active");
    const std::vector<std::size_t> order = sortDimensionsByScore({std::from_range, active});
    Scatter use{.colour = sparseColour};
    for (const std::size_t dimension : order)
        use.points.push_back({double(use.points.size() + 1),
                              active[dimension],
                              getStoredName(result, 0, dimension),
                              {.dimension = dimension}});

    Report report{
        .figures = {
            {"health",
             {{}, {"Dimensions, the most used first"}, {"Active words", {}, -0.02 * active[order.front()]}, {use}}}}};
    if (health.unexplained) {
        const auto& fractions = getStoredArray<std::vector<double>>(result, "worst_shares");
        report.tables.push_back(
            makeWordTable(getStoredArray<Lexicon>(result, "worst_words"), "worst-words", "Worst-fitted words"));
        report.tables.back().addColumn({"% unexplained", 1},
                                       [&](std::size_t row) { return Score{100 * fractions[row]}; });
    }
    report.tables.push_back(makeDuplicatesTable(health, result));
    report.tables.push_back(
        makeWordTable(getStoredArray<Lexicon>(result, "empty_words"), "empty-words", "Words without a code"));
    report.tables = removeEmptyTables(std::move(report.tables));
    return report;
}

void addHealthLists(Json& json, const Report& report) {
    for (const ResultTable& table : report.tables) {
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            const std::string name = table.formatCellAt(row, 0);
            if (table.id == "health") // The keys of `advice` are fixed, unlike the checks' captions.
                json["advice"][name == activeDimensionsCheck ? "Dimensions a word" : name] = table.formatCellAt(row, 2);
            else if (table.id == "worst-words")
                json["worst_words"].push_back(name);
        }
    }
}

} // namespace sparselens
