#include "core/numeric/similar_rows.h"

#include "core/base/parallel.h"
#include "core/numeric/product_screen.h"
#include "core/numeric/products.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace sparselens {

std::vector<SimilarRows> findSimilarRows(const PaddedMatrix& vectors, float minCosine, const TaskContext& task) {
    const std::size_t rowCount = vectors.getRowCount();
    const auto computeProduct = [&](std::size_t i, std::size_t j) {
        return kernels::dot(vectors[i], vectors[j], vectors.getColumnCount());
    };
    std::vector<float> inverseNorms(rowCount);
    for (std::size_t i = 0; i < rowCount; ++i)
        inverseNorms[i] = computeProduct(i, i) > 0 ? 1 / std::sqrt(computeProduct(i, i)) : 0;
    ProductScreen screen;
    screen.setTargets(vectors, inverseNorms);

    // The screen's errors reorder close neighbours, so more are compared until one is clearly below `minCosine`.
    const auto findPartners = [&](ProductScreen::Queries& queries, std::size_t query, std::size_t row) {
        constexpr float margin = 0.05F;
        for (std::size_t neighbourCount = 8;; neighbourCount *= 4) {
            std::vector<SimilarRows> pairs;
            float lowest = 1;
            const IndexSpan neighbours = queries.selectTargets(query, neighbourCount, screen);
            for (const std::uint32_t other : neighbours) {
                const float cosine = computeProduct(row, other) * inverseNorms[row] * inverseNorms[other];
                lowest = std::min(lowest, cosine);
                if (other < row && cosine >= minCosine)
                    pairs.push_back({other, row, cosine});
            }
            if (lowest < minCosine - margin || neighbours.size() < neighbourCount / 2) {
                std::ranges::sort(pairs, {}, &SimilarRows::first);
                return pairs;
            }
        }
    };

    std::vector<std::vector<SimilarRows>> pairs(rowCount);
    constexpr std::size_t groupSize = ProductScreen::maxQueryCount;
    forEachBlockInParallel(rowCount, std::max(groupSize, rowCount / 64), [&](std::size_t begin, std::size_t end) {
        ProductScreen::Queries queries;
        for (std::size_t first = begin; first < end; first += groupSize) {
            task.throwIfCancelled();
            const std::size_t count = std::min(groupSize, end - first);
            for (std::size_t i = 0; i < count; ++i)
                queries.set(i, vectors[first + i], screen);
            // With a bucket for each row, no row can hide another.
            queries.run(count, rowCount, screen);
            for (std::size_t i = 0; i < count; ++i)
                pairs[first + i] = findPartners(queries, i, first + i);
        }
    });
    return {std::from_range, pairs | std::views::join};
}

} // namespace sparselens
