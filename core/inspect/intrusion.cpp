#include "core/inspect/intrusion.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/inspect/dimensions.h"

#include <atomic>

namespace sparselens {
namespace {

/// Passes each dimension's values, including zeros, to the callback in parallel.
void forEachColumn(const Embedding& vectors, const SparseMatrix& byDimension, const TaskContext& task,
                   const std::function<void(std::size_t, std::span<const float>)>& use) {
    forEachBlockInParallel(vectors.getDimensionCount(), 16, [&](std::size_t begin, std::size_t end) {
        Matrix columns(end - begin, vectors.getRowCount());
        std::vector<float> buffer;
        for (std::size_t row = 0; !vectors.getSparse() && row < vectors.getRowCount(); ++row) {
            const std::span<const float> values = vectors.getDenseRows(row, 1, buffer);
            for (std::size_t j = begin; j < end; ++j)
                columns(j - begin, row) = values[j];
        }
        for (std::size_t j = begin; j < end; ++j) {
            task.throwIfCancelled();
            const SparseRow entries = vectors.getSparse() ? byDimension.getRow(j) : SparseRow();
            for (std::size_t k = 0; k < entries.size(); ++k)
                columns(j - begin, entries.columns[k]) = entries.values[k];
            use(j, columns.getRow(j - begin));
        }
    });
}

float findValueAtRank(std::span<const float> values, std::size_t fromTop) {
    std::vector<float> ranked(values.begin(), values.end());
    std::ranges::nth_element(ranked, ranked.begin() + std::ptrdiff_t(fromTop), std::greater());
    return ranked[fromTop];
}

} // namespace

std::vector<Intrusion> drawIntrusions(const Embedding& vectors, std::size_t draws, std::uint64_t seed,
                                      const TaskContext& task) {
    const std::size_t rows = vectors.getRowCount();
    const SparseMatrix byDimension = vectors.getSparse() ? vectors.getSparse()->getTranspose() : SparseMatrix();
    std::vector<std::atomic<bool>> isProminent(rows);
    forEachColumn(vectors, byDimension, task, [&](std::size_t, std::span<const float> values) {
        const float minimum = findValueAtRank(values, (rows - 1) / 10);
        for (std::size_t row = 0; row < rows; ++row) {
            if (values[row] >= minimum && values[row] != 0)
                isProminent[row].store(true, std::memory_order_relaxed);
        }
    });

    const std::vector<Ranking> top = topWords(vectors, Intrusion().top.size());
    std::vector<std::vector<Intrusion>> drawn(vectors.getDimensionCount());
    forEachColumn(vectors, byDimension, task, [&](std::size_t dimension, std::span<const float> values) {
        Intrusion intrusion{dimension};
        if (top[dimension].size() < intrusion.top.size())
            return;
        std::ranges::transform(top[dimension], intrusion.top.begin(), &Scored::index);
        const float median = findValueAtRank(values, rows / 2);
        std::vector<std::size_t> possible;
        for (std::size_t row = 0; row < rows; ++row) {
            if (values[row] <= median && values[row] < top[dimension].back().value && isProminent[row])
                possible.push_back(row);
        }
        Random random(seed, dimension);
        for (std::size_t draw = 0; draw < draws && !possible.empty(); ++draw) {
            intrusion.intruder = possible[random.drawBelow(possible.size())];
            drawn[dimension].push_back(intrusion);
        }
    });
    std::vector<Intrusion> all;
    for (const std::vector<Intrusion>& some : drawn)
        all.insert(all.end(), some.begin(), some.end());
    return all;
}

} // namespace sparselens
