#include "core/eval/rdms.h"

#include "core/base/index_lists.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/numeric/correlation.h"
#include "core/numeric/correlation_distances.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sparselens {

Rdm computeCorrelationRdm(const Candidate& candidate, const std::shared_ptr<const Lexicon>& items,
                          std::vector<Warning>& warnings, const TaskContext& task) {
    if (items->size() > maxRdmItems)
        throw Error(candidate.name, fmt::format("an RDM can have {} words, not {}", maxRdmItems, items->size()));
    const std::vector<std::size_t> all = makeIndexRange<std::size_t>(items->size());
    auto [distances, constant] = computeCorrelationDistances(selectNormalizedVectors(candidate, *items, all), task);
    if (!constant.empty()) {
        warnings.push_back(
            {{},
             fmt::format("{} has a constant vector, such as all zeros, for {}; its correlations count as 0",
                         candidate.name, formatCount(constant.size(), "word"))});
    }
    return {candidate.name, {}, items, std::move(distances)};
}

Rdm alignRdm(const Rdm& rdm, const std::shared_ptr<const Lexicon>& items) {
    std::vector<std::size_t> rows;
    for (std::size_t i = 0; i < items->size(); ++i)
        rows.push_back(rdm.items->find((*items)[i]).value());
    Rdm aligned{rdm.name, rdm.group, items, {}};
    aligned.distances.reserve(countItemPairs(rows.size()));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        for (std::size_t j = i + 1; j < rows.size(); ++j)
            aligned.distances.push_back(rdm.getDistance(rows[i], rows[j]));
    }
    return aligned;
}

Lexicon getAllItems(std::span<const Rdm> rdms, const Lexicon& requested) {
    Lexicon shared;
    for (std::size_t i = 0; i < requested.size(); ++i) {
        if (std::ranges::all_of(rdms, [&](const Rdm& rdm) { return rdm.items->find(requested[i]).has_value(); }))
            shared.append(requested[i]);
    }
    return shared;
}

Rdm computeMeanRdm(std::span<const Rdm> rdms, std::string name) {
    Rdm mean{std::move(name), rdms.front().group, rdms.front().items, rdms.front().distances};
    for (std::size_t cell = 0; cell < mean.distances.size(); ++cell) {
        double sum = 0;
        double count = 0;
        for (const Rdm& rdm : rdms) {
            if (!std::isnan(rdm.distances[cell])) {
                sum += rdm.distances[cell];
                ++count;
            }
        }
        mean.distances[cell] = count > 0 ? sum / count : NAN;
    }
    return mean;
}

Rdm computePercentileRdm(Rdm rdm) {
    const std::vector<std::uint32_t> cells = getAllCells({&rdm, 1});
    const std::vector<double> ranks = SortedValues(gatherValues(rdm, cells)).computeCentredRanks();
    for (std::size_t k = 0; k < cells.size(); ++k)
        rdm.distances[cells[k]] = 0.5 + ranks[k] / double(cells.size());
    return rdm;
}

DoubleMatrix getSquare(std::span<const double> cells, std::size_t items) {
    DoubleMatrix square{items, items};
    const double* next = cells.data();
    for (std::size_t i = 0; i + 1 < items; next += items - ++i)
        std::copy_n(next, items - i - 1, &square(i, i + 1));
    // The transposed triangle is filled in bands, whose columns share cache lines.
    forEachBlockInParallel(items, 64, [&](std::size_t begin, std::size_t end) {
        for (std::size_t j = 0; j < end; ++j) {
            for (std::size_t i = std::max(begin, j + 1); i < end; ++i)
                square(i, j) = square(j, i);
        }
    });
    return square;
}

std::vector<std::uint32_t> getAllCells(std::span<const Rdm> rdms) {
    std::vector<std::uint32_t> cells;
    cells.reserve(rdms.front().distances.size());
    for (std::uint32_t cell = 0; cell < rdms.front().distances.size(); ++cell) {
        if (std::ranges::none_of(rdms, [cell](const Rdm& rdm) { return std::isnan(rdm.distances[cell]); }))
            cells.push_back(cell);
    }
    return cells;
}

std::vector<double> gatherValues(const Rdm& rdm, std::span<const std::uint32_t> cells) {
    std::vector<double> values(cells.size());
    std::ranges::transform(cells, values.begin(), [&](std::uint32_t cell) { return rdm.distances[cell]; });
    return values;
}

} // namespace sparselens
