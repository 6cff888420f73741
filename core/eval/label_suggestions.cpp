#include "core/eval/label_suggestions.h"

#include "core/base/index_lists.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/data/eigen.h"
#include "core/eval/covered_norms.h"
#include "core/numeric/correlation.h"
#include "core/numeric/products.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

constexpr std::size_t suggestionShuffles = 99;
constexpr std::size_t maxSuggestions = 3;

/// Properties x dimensions, with concept i standing at row order[i] of the standardised values.
PaddedMatrix computePropertyCorrelations(const PaddedMatrix& standard, std::size_t dimensions,
                                         const PropertyNorms& covered, std::span<const std::uint32_t> order) {
    PaddedMatrix correlations(covered.properties.size(), dimensions);
    std::vector<std::uint32_t> rows;
    for (std::size_t property = 0; property < correlations.getRowCount(); ++property) {
        const SparseRow incidence = covered.incidence.getRow(property);
        rows.resize(incidence.size());
        std::ranges::transform(incidence.columns, rows.begin(), [&](std::uint32_t i) { return order[i]; });
        const auto count = float(rows.size());
        kernels::addRows({rows, incidence.values}, 1 / std::sqrt(count * (1 - count / float(order.size()))),
                         standard.getView(0), dimensions, correlations[property]);
    }
    return correlations;
}

} // namespace

LabelSuggestions suggestLabels(const Candidate& model, const PropertyNorms& norms, const TaskContext& task) {
    const PropertyNorms covered = selectCoveredNorms({&model, 1}, norms);
    std::vector<Warning> ignored;
    DoubleMatrix columns = selectConceptVectors(model, covered, ignored).getTranspose();
    for (std::size_t dimension = 0; dimension < columns.rows; ++dimension)
        standardize(columns.getRow(dimension));
    const PaddedMatrix standard = makePaddedMatrix(columns.getTranspose());

    Matrix chance(suggestionShuffles, columns.rows);
    forEachBlockInParallel(suggestionShuffles, 1, [&](std::size_t shuffle, std::size_t) {
        task.throwIfCancelled();
        const PaddedMatrix shuffled = computePropertyCorrelations(standard, columns.rows, covered,
                                                                  Random(0, shuffle).drawPermutation(columns.columns));
        auto best = asEigen(chance.getRow(shuffle));
        for (std::size_t property = 0; property < shuffled.getRowCount(); ++property)
            best = best.cwiseMax(asEigen(shuffled.getRow(property)));
    });

    std::vector<std::uint32_t> asSpecified = makeIndexRange(columns.columns);
    const PaddedMatrix observed = computePropertyCorrelations(standard, columns.rows, covered, asSpecified);
    LabelSuggestions suggestions{{}, covered.concepts.size(), covered.properties.size()};
    for (std::size_t dimension = 0; dimension < columns.rows; ++dimension) {
        const float bar = asEigen(chance).col(Eigen::Index(dimension)).maxCoeff();
        std::vector<LabelSuggestion>& found = suggestions.byDimension.emplace_back();
        for (std::size_t property = 0; property < observed.getRowCount(); ++property) {
            if (observed[property][dimension] > bar + 1e-6F)
                found.push_back({sanitizeUtf8(covered.properties[property]), observed[property][dimension]});
        }
        std::ranges::stable_sort(found, std::greater(), &LabelSuggestion::correlation);
        found.resize(std::min(found.size(), maxSuggestions));
    }
    return suggestions;
}

void acceptSuggestions(Annotations& annotations, const LabelSuggestions& suggestions) {
    for (std::size_t dimension = 0; dimension < suggestions.byDimension.size(); ++dimension) {
        if (suggestions.byDimension[dimension].empty() || !annotations[dimension].label.empty())
            continue;
        auto& [label, tags, note] = annotations[dimension];
        const LabelSuggestion& best = suggestions.byDimension[dimension].front();
        label = best.property;
        tags += tags.empty() ? "suggested" : ", suggested";
        note += fmt::format("{}r = {:.2f}", note.empty() ? "" : "; ", best.correlation);
    }
}

} // namespace sparselens
