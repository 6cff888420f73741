#include "core/factor/duplicates.h"

#include "core/numeric/products.h"
#include "core/numeric/similar_rows.h"

#include <algorithm>
#include <cmath>

namespace sparselens {

void zeroDuplicateAtoms(PaddedMatrix& dictionary, const RowSource& source, const TaskContext& task) {
    PaddedMatrix weighted(dictionary.getRowCount(), dictionary.getColumnCount());
    std::vector<float> norms(dictionary.getRowCount());
    for (std::size_t j = 0; j < norms.size(); ++j) {
        for (const auto [first, width, weight] : source.getViews())
            norms[j] += kernels::mix(std::sqrt(weight), dictionary[j] + first, 0, dictionary[j] + first, width,
                                     weighted[j] + first);
        norms[j] = std::sqrt(norms[j]);
    }
    constexpr float minCosine = 0.999F;
    for (const auto [first, second, cosine] : findSimilarRows(weighted, minCosine, task)) {
        if (norms[first] == 0 || norms[second] == 0)
            continue;
        const std::size_t dropped = minCosine * norms[second] > norms[first] ? first : second;
        norms[dropped] = 0;
        std::ranges::fill(dictionary.getRow(dropped), 0.0F);
    }
}

} // namespace sparselens
