#include "core/eval/best_dimension.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/data/eigen.h"
#include "core/numeric/correlation.h"
#include "core/numeric/products.h"

#include <cmath>

namespace sparselens {
namespace {

PaddedMatrix computeStandardRanksByColumn(const DoubleMatrix& vectors) {
    DoubleMatrix columns = vectors.getTranspose();
    forEachBlockInParallel(columns.rows, 16, [&](std::size_t begin, std::size_t end) {
        for (std::size_t j = begin; j < end; ++j)
            std::ranges::copy(SortedValues(columns.getRow(j)).computeStandardizedRanks(), columns.getRow(j).begin());
    });
    return makePaddedMatrix(columns.getTranspose());
}

} // namespace

double DimensionMatches::computeChance(std::size_t property) const {
    return asEigen(best.getRow(property).subspan(1)).mean();
}

DimensionMatches matchDimensions(const DoubleMatrix& vectors, const PropertyNorms& covered,
                                 const BestDimensionOptions& options, const TaskContext& task) {
    if (options.shuffles < 2)
        throw Error("estimating the chance level requires at least 2 shuffles, got " +
                    std::to_string(options.shuffles));
    const std::size_t properties = covered.properties.size();
    const PaddedMatrix ranks = computeStandardRanksByColumn(vectors);
    DimensionMatches matches{Matrix(properties, vectors.columns), Matrix(properties, 1 + options.shuffles),
                             Matrix(properties, 1 + options.shuffles)};
    forEachBlockInParallel(1 + options.shuffles, 1, [&](std::size_t shuffle, std::size_t) {
        task.throwIfCancelled();
        const std::vector<std::uint32_t> order = Random(options.seed, shuffle).drawPermutation(vectors.rows);
        PaddedMatrix rhos(1, vectors.columns);
        auto values = asEigen(rhos.getRow(0));
        std::vector<std::uint32_t> concepts;
        for (std::size_t property = 0; property < properties; ++property) {
            const SparseRow incidence = covered.incidence.getRow(property);
            concepts.clear();
            for (const std::uint32_t i : incidence.columns)
                concepts.push_back(shuffle == 0 ? i : order[i]);
            // The ranks are centred, so against a column of zeros and ones only their sum over the ones matters.
            const auto count = float(concepts.size());
            values.setZero();
            kernels::addRows({concepts, incidence.values}, 1 / std::sqrt(count * (1 - count / float(vectors.rows))),
                             ranks.getView(0), vectors.columns, rhos[0]);
            matches.bestSigned(property, shuffle) = values.maxCoeff();
            matches.best(property, shuffle) = values.cwiseAbs().maxCoeff();
            if (shuffle == 0)
                asEigen(matches.correlations.getRow(property)) = values;
        }
    });
    return matches;
}

MatchSummary makeSummary(const DimensionMatches& matches) {
    MatchSummary summary;
    const auto properties = double(matches.best.getRowCount());
    for (std::size_t property = 0; property < matches.best.getRowCount(); ++property) {
        const auto all = asEigen(matches.best.getRow(property)).array();
        summary.best += all[0] / properties;
        summary.chance += matches.computeChance(property) / properties;
        summary.significant += double((all >= all[0]).count()) <= 0.05 * double(all.size()) ? 1 / properties : 0;
    }
    return summary;
}

WinRates computeWinRates(const DimensionMatches& model, const DimensionMatches& baselineModel) {
    WinRates rates;
    const double perProperty = 1 / double(model.best.getRowCount());
    const double perShuffle = perProperty / double(model.best.getColumnCount() - 1);
    for (std::size_t property = 0; property < model.best.getRowCount(); ++property) {
        const double chanceDifference = model.computeChance(property) - baselineModel.computeChance(property);
        for (std::size_t shuffle = 0; shuffle < model.best.getColumnCount(); ++shuffle) {
            const double fraction = shuffle == 0 ? perProperty : perShuffle;
            if (model.best(property, shuffle) - baselineModel.best(property, shuffle) > chanceDifference)
                (shuffle == 0 ? rates.calibrated : rates.calibratedShuffled) += fraction;
            if (model.bestSigned(property, shuffle) > baselineModel.bestSigned(property, shuffle))
                (shuffle == 0 ? rates.raw : rates.rawShuffled) += fraction;
        }
    }
    return rates;
}

} // namespace sparselens
