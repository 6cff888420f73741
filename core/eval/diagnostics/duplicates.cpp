#include "core/eval/diagnostics/duplicates.h"

#include "core/eval/diagnostics/matching.h"
#include "core/inspect/dimensions.h"
#include "core/numeric/correlation.h"
#include "core/numeric/padded_algebra.h"
#include "core/numeric/similar_rows.h"

#include <ranges>

namespace sparselens {

double computeMeanAtomCosine(const Model& model) {
    std::vector<double> sum(model.dictionary.getColumnCount());
    double atomCount = 0;
    for (std::size_t index = 0; index < model.dictionary.getRowCount(); ++index) {
        std::vector<double> atom(std::from_range, model.dictionary.getRow(index));
        atomCount += computeDot(atom, atom) > 0 ? 1 : 0;
        scaleToUnit(atom);
        std::ranges::transform(sum, atom, sum.begin(), std::plus());
    }
    return atomCount < 2 ? 0 : (computeDot(sum, sum) - atomCount) / (atomCount * (atomCount - 1));
}

std::vector<DuplicateDimensions> findNearDuplicates(const Model& model, const TaskContext& task) {
    const ColumnCorrelator correlator(*model.codes, *model.codes);
    const std::vector<std::size_t> active = countActiveWords(*model.codes);
    std::vector<IndexSet> similarAtoms(active.size());
    for (const SimilarRows& pair :
         findSimilarRows(makePaddedMatrix(model.dictionary), float(duplicateSimilarityThreshold), task))
        similarAtoms[pair.first].push_back(std::uint32_t(pair.second));
    const auto getUnitAtom = [&](std::size_t index) {
        std::vector<double> atom(std::from_range, model.dictionary.getRow(index));
        scaleToUnit(atom);
        return atom;
    };

    std::vector<std::vector<DuplicateDimensions>> pairsByFirst(active.size());
    const auto collectPairs = [&](std::size_t i, std::span<const double> correlations) {
        auto similar = similarAtoms[i].begin();
        for (std::size_t j = i + 1; active[i] > 0 && j < active.size(); ++j) {
            const bool hasSimilarAtom = similar != similarAtoms[i].end() && *similar == j;
            similar += hasSimilarAtom ? 1 : 0;
            if ((hasSimilarAtom || correlations[j] >= duplicateSimilarityThreshold) && active[j] > 0)
                pairsByFirst[i].push_back({i, j, correlations[j], computeDot(getUnitAtom(i), getUnitAtom(j))});
        }
    };
    correlator.forEachRow(collectPairs, task);

    std::vector<DuplicateDimensions> pairs(std::from_range, pairsByFirst | std::views::join);
    const auto getSimilarity = [](const DuplicateDimensions& pair) { return std::max(pair.correlation, pair.cosine); };
    std::ranges::stable_sort(pairs, std::greater(), getSimilarity);
    return pairs;
}

} // namespace sparselens
