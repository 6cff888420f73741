#include "core/steps/brain/brain_step.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <ranges>

namespace sparselens {
namespace {

constexpr std::array<const char*, rsaMeasureNames.size()> measureHeadings{"Spearman", "ρ-a", "Pearson", "τ-a"};

ResultTable makeRsaMeasuresTable(const BrainReport& report, const std::string& coverage) {
    ResultTable table{
        "rsa-measures",
        "RSA by measure",
        fmt::format("Means over the participants; {}. p is for Spearman's ρ, from {} of the words. The noise "
                    "ceiling compares each participant with the others (lower) and with all (upper).",
                    coverage, formatCount(report.permutations, "permutation")),
        {{"Data"}, {"Model"}}};
    for (const char* heading : measureHeadings)
        table.columns.push_back({heading});
    table.columns.push_back({"p", 4});
    for (const GroupScores& group : report.groups) {
        const auto addRow = [&](const std::string& name, const RsaValues& measures, std::optional<double> p) {
            std::vector<Cell>& row = table.rows.emplace_back(std::vector<Cell>{group.name, name});
            for (const double value : measures.toArray())
                row.push_back(makeNumberCell(value));
            row.push_back(makeNumberCell(p));
        };
        for (const auto& [model, score] : std::views::zip(report.models, group.scores))
            addRow(model, score.measures, score.p);
        if (group.ceilingLower && group.ceilingUpper) {
            addRow("Noise ceiling, lower", *group.ceilingLower, {});
            addRow("Noise ceiling, upper", *group.ceilingUpper, {});
        }
    }
    return table;
}

ResultTable makeParticipantsTable(const BrainReport& report, const std::string& coverage) {
    ResultTable table{std::string(participantsTableId),
                      "Each participant",
                      coverage + ". The 95% intervals resample the words.",
                      {{"Data"}, {"Participant"}, {"Read as"}, {"Model"}, {"2 vs. 2"}}};
    for (const char* heading : measureHeadings)
        table.columns.push_back({heading});
    table.columns.push_back({"p", 4});
    for (const auto& [name, group, kind, scores] : report.participants) {
        for (const auto& [model, score] : std::views::zip(report.models, scores)) {
            table.rows.push_back({group, name, kind, model, makeEstimateCell(score.twoVsTwo),
                                  makeEstimateCell(score.rsa), makeNumberCell(score.measures.rhoA),
                                  makeNumberCell(score.measures.pearson), makeNumberCell(score.measures.tauA),
                                  makeNumberCell(score.p)});
        }
    }
    return table;
}

Figure withChance(Figure figure) {
    figure.layers.emplace_back(Guides{
        "Chance",
        {{figure.x.from.value_or(-0.6), 0.5, figure.x.to.value_or(double(figure.x.categories.size()) - 0.4), 0.5}}});
    figure.y.to = 1;
    return figure;
}

/// Adds a group's ceiling over the categories from `first` to `last`, if it has one.
void addCeiling(Figure& figure, const GroupScores& group, RsaMeasure measure, std::size_t first, std::size_t last) {
    if (!group.ceilingLower || !group.ceilingUpper)
        return;
    const Segment corners{double(first) - 0.45, group.ceilingLower->toArray()[std::size_t(measure)],
                          double(last) + 0.45, group.ceilingUpper->toArray()[std::size_t(measure)]};
    figure.layers.insert(figure.layers.begin(), Bands{"Noise ceiling", {corners}});
}

} // namespace

std::vector<ResultTable> makeBrainTables(const BrainReport& report) {
    std::string coverage = formatCoverage(report.words, report.wordsTotal, "word");
    if (report.maskedCells != 0)
        coverage += ", excluding " + formatCount(report.maskedCells, "missing pair");
    const std::string note =
        fmt::format("Means over the participants; {}. The 95% intervals resample the participants, or "
                    "the words where there is one.",
                    coverage);
    ResultTable twoVsTwo = makeModelTable(report, "two-vs-two", "2 vs. 2 accuracy", note + " Chance is 0.5.");
    ResultTable rsa = makeModelTable(report, "rsa", "RSA (Spearman's ρ, without the diagonal)", note);
    ResultTable differences = makeDifferencesTable(
        "brain-differences", "With a paired test from " + formatCount(report.resamples, "resample") + ".");
    for (const GroupScores& group : report.groups) {
        twoVsTwo.addColumn({group.name, 3, true},
                           [&](std::size_t m) { return makeEstimateCell(group.scores.at(m).twoVsTwo); });
        rsa.addColumn({group.name, 3, true}, [&](std::size_t m) { return makeEstimateCell(group.scores.at(m).rsa); });
        addDifferences(differences, report, group.name + ", 2 vs. 2", group.differences.twoVsTwo);
        addDifferences(differences, report, group.name + ", RSA", group.differences.rsa);
    }
    return removeEmptyTables(
        {twoVsTwo, rsa, makeRsaMeasuresTable(report, coverage), differences, makeParticipantsTable(report, coverage)});
}

Figure makeParticipantsFigure(const BrainReport& report, std::size_t group, std::optional<RsaMeasure> measure) {
    ResultTable table = makeModelTable(report, {}, {}, {});
    const auto addScores = [&](const std::string& heading, const std::vector<BrainEstimates>& scores) {
        table.addColumn({heading}, [&](std::size_t model) {
            const BrainEstimates& score = scores.at(model);
            if (measure && measure != RsaMeasure::Spearman)
                return Cell(Score{score.measures.toArray()[std::size_t(*measure)]});
            return makeEstimateCell(measure ? score.rsa : score.twoVsTwo);
        });
    };
    const GroupScores& means = report.groups.at(group);
    for (const std::size_t member : means.members)
        addScores(report.participants.at(member).name, report.participants[member].scores);
    addScores("Mean", means.scores);

    Figure figure = makeTableBars(
        report, table, measure ? std::string("RSA, ") + rsaMeasureTitles[std::size_t(*measure)] : "2 vs. 2 accuracy");
    figure.title = means.name;
    figure.x.title = "Participant";
    if (!measure)
        return withChance(std::move(figure));
    addCeiling(figure, means, *measure, 0, figure.x.categories.size() - 1);
    return figure;
}

Figure makeSecondLevelFigure(const BrainReport& report) {
    std::vector<std::string> names = report.models;
    const std::vector<std::string> sources = getParticipantNames(report);
    names.append_range(std::span(sources).last(report.participants.size()));
    Matrix correlations(names.size(), names.size());
    for (std::size_t i = 0; i < names.size(); ++i)
        std::ranges::copy(report.secondLevel.at(i), correlations.getRow(i).begin());
    return makeSecondLevelFigure(names, std::move(correlations));
}

Report makeBrainDetails(const Result& result) {
    const BrainReport report = result.report;
    const std::vector<ResultTable> tables = makeBrainTables(report);
    Figure rsa = makeTableBars(report, tables.at(1), "RSA, Spearman's ρ");
    for (std::size_t group = 0; group < report.groups.size(); ++group)
        addCeiling(rsa, report.groups[group], RsaMeasure::Spearman, group, group);
    const Figure means{.panels = {withChance(makeTableBars(report, tables.front(), "2 vs. 2 accuracy")), rsa}};
    Report details{.figures = {{"brain", means}}};
    for (std::size_t group = 0; group < report.groups.size(); ++group)
        details.figures.push_back(
            {makeNumberedId("participants", group), makeParticipantsFigure(report, group, RsaMeasure::Spearman)});
    details.figures.push_back({"second-level", makeSecondLevelFigure(report)});
    return details;
}

} // namespace sparselens
