#include "core/figure/view_reports.h"

#include "core/base/text.h"
#include "core/eval/diagnostics/view_prediction.h"
#include "core/inspect/modality.h"
#include "core/io/members.h"

#include <fmt/format.h>

namespace sparselens {

Report makeModalityReport(std::span<const std::string> views, std::span<const Coherence> coherence,
                          std::span<const std::string> names) {
    constexpr std::size_t grey = 6;
    const std::vector<std::string> modalities = getModalities(views, coherence);
    ResultTable table{
        "views",
        "The modalities of each dimension",
        "Coherence is the mean cosine of the top ten words in a modality, minus that of random words. A "
        "dimension belongs to a modality in which it reaches a third of the coherence of that modality's best tenth.",
        {{"#", 0}, {"Dimension"}, {"Belongs to"}}};
    std::map<std::string, Scatter> groups;
    for (std::size_t dimension = 0; dimension < names.size(); ++dimension) {
        table.rows.push_back({Score{double(dimension)}, names[dimension], modalities[dimension]});
        table.links.push_back({.dimension = dimension});
        if (coherence[0][dimension] && coherence[1][dimension])
            groups[modalities[dimension]].points.push_back(
                {*coherence[0][dimension], *coherence[1][dimension], names[dimension], table.links.back()});
    }
    for (std::size_t v = 0; v < views.size(); ++v)
        table.addColumn({views[v], 2},
                        [&](std::size_t row) { return coherence[v][row] ? Cell(Score{*coherence[v][row]}) : Cell(); });

    Figure figure{{}, {"Coherence in " + views[0]}, {"Coherence in " + views[1]}};
    for (std::size_t spare = thirdColour; auto& [modality, group] : groups) {
        group.name = fmt::format("{} ({})", modality, group.points.size());
        group.colour = modality == views[0]                          ? sparseColour
                       : modality == views[1]                        ? denseColour
                       : modality == "neither" || modality == "none" ? grey
                                                                     : spare++;
        figure.layers.emplace_back(std::move(group));
    }
    return {{table}, {{"views", figure}}};
}

ResultTable makePredictedNeighboursTable(const Model& model, const std::string& word, const NamedView& from,
                                         const NamedView& to, const TaskContext& task) {
    constexpr std::size_t listed = 20;
    const auto row = from.vectors->words().find(word);
    if (!row)
        throw Error(fmt::format("{} lacks {}; select another word, or reverse the direction", from.name, quote(word)));
    const Embedding predicted =
        ViewPredictor(model, from.index, to.index, task).predict(from.vectors->selectRows({&*row, 1}));
    const Ranking ranking =
        rankByCentredCosine(*to.vectors, model.views.at(to.index).normalizer, predicted.getDense()->getRow(0), task);

    ResultTable table{"predicted",
                      fmt::format("Nearest to the predicted “{}”", sanitizeUtf8(word)),
                      fmt::format("{} lacks this word.", to.name),
                      {{"Word"}, {"Cosine"}}};
    if (const auto own = to.vectors->words().find(word)) {
        table.note = fmt::format(
            "Its real vector comes at place {} of {}.{}",
            std::ranges::find(ranking, *own, &Scored::index) - ranking.begin() + 1, fmt::group_digits(ranking.size()),
            model.codes->words().find(word) ? " The model was fitted to this word, which flatters it." : "");
    }
    for (const auto [index, cosine] : std::span(ranking).first(std::min(ranking.size(), listed))) {
        table.rows.push_back({sanitizeUtf8(to.vectors->words()[index]), Score{cosine}});
        table.links.push_back({.word = std::string(to.vectors->words()[index])});
    }
    return table;
}

} // namespace sparselens
