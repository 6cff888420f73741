#include "core/inspect/neighbours.h"

#include "core/base/parallel.h"
#include "core/data/eigen.h"
#include "core/numeric/products.h"

#include <cmath>
#include <mutex>

namespace sparselens {
namespace {

/// One unit-norm column per row.
PaddedMatrix computeUnitColumns(const Embedding& vectors, std::span<const std::size_t> rows) {
    PaddedMatrix columns(vectors.getDimensionCount(), rows.size());
    std::vector<float> unit(vectors.getDimensionCount());
    for (std::size_t k = 0; k < rows.size(); ++k) {
        vectors.copyRow(rows[k], unit);
        asEigen(std::span(unit)).stableNormalize();
        for (std::size_t j = 0; j < unit.size(); ++j)
            columns[j][k] = unit[j];
    }
    return columns;
}

/// Of the rows from `begin` on, with each of the unit columns. A row of zeros gets NaN.
void findCosines(const Embedding& vectors, std::size_t begin, std::size_t count, const PaddedMatrix& units,
                 PaddedMatrix& cosines) {
    const std::size_t width = vectors.getDimensionCount();
    const bool isDense = !vectors.getSparse();
    std::vector<float> buffer;
    const std::span<const float> block =
        isDense ? vectors.getDenseRows(begin, count, buffer) : std::span<const float>();
    if (isDense) {
        kernels::multiply({count, width, units.getColumnCount()}, {block.data(), width}, units.getView(0),
                          cosines.getView(0), kernels::Write::Replace);
    } else {
        cosines.setZero();
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (!isDense)
            kernels::addRows(vectors.getSparse()->getRow(begin + i), 1, units.getView(0), units.getColumnCount(),
                             cosines[i]);
        const std::span<const float> values =
            isDense ? block.subspan(i * width, width) : vectors.getSparse()->getRow(begin + i).values;
        // The fast norm overflows or underflows for extreme values.
        const float squares = kernels::dot(values.data(), values.data(), values.size());
        asEigen(cosines.getRow(i)) /= std::isnormal(squares) ? std::sqrt(squares) : asEigen(values).stableNorm();
    }
}

} // namespace

std::vector<Ranking> findNearestNeighbours(const Embedding& vectors, std::span<const std::size_t> rows,
                                           std::size_t count, const TaskContext& task) {
    constexpr std::size_t rowsInCache = 48;
    const PaddedMatrix units = computeUnitColumns(vectors, rows);
    std::vector<Best> best(rows.size(), Best(count));
    std::mutex merging;
    forEachBlockInParallel(vectors.getRowCount(), 8192, [&](std::size_t begin, std::size_t end) {
        std::vector<Best> own(rows.size(), Best(count));
        PaddedMatrix cosines(rowsInCache, rows.size());
        for (std::size_t first = begin; first < end; first += rowsInCache) {
            task.throwIfCancelled();
            const std::size_t held = std::min(rowsInCache, end - first);
            findCosines(vectors, first, held, units, cosines);
            for (std::size_t i = 0; i < held; ++i) {
                for (std::size_t k = 0; k < rows.size(); ++k) {
                    if (const float cosine = cosines[i][k];
                        own[k].mayKeep(cosine) && cosine != 0 && std::isfinite(cosine) && first + i != rows[k])
                        own[k].insert({first + i, cosine});
                }
            }
        }
        const std::scoped_lock lock(merging);
        for (std::size_t k = 0; k < rows.size(); ++k)
            std::ranges::for_each(own[k].take(), [&](Scored entry) { best[k].insert(entry); });
    });
    std::vector<Ranking> rankings(rows.size());
    std::ranges::transform(best, rankings.begin(), &Best::take);
    return rankings;
}

Ranking findNearestNeighbours(const Embedding& vectors, std::size_t row, std::size_t count, const TaskContext& task) {
    return findNearestNeighbours(vectors, std::span(&row, 1), count, task).front();
}

} // namespace sparselens
