#include "core/factor/rounded_rows.h"

#include "core/numeric/products.h"

#include <algorithm>
#include <cmath>

namespace sparselens {

RoundedRows::RoundedRows(const RowSource& source, std::size_t capacity) {
    for (const ViewColumns& view : source.getViews())
        views_.push_back(
            {PaddedMatrix(capacity, kernels::getPackedPairCount(view.width)), std::vector<float>(capacity)});
}

void RoundedRows::set(std::size_t slot, const float* row, const RowSource& source) {
    for (std::size_t v = 0; v < views_.size(); ++v) {
        const ViewColumns& view = source.getViews()[v];
        const float* values = row + view.first;
        const float square = kernels::dot(values, values, getPaddedLength(view.width));
        const float unit = std::sqrt(std::max(square, 1e-30F)) / kernels::maxRoundedNorm;
        kernels::roundToPairs(values, view.width, 1 / unit, views_[v].pairs[slot]);
        views_[v].units[slot] = unit;
    }
}

void RoundedRows::read(std::span<const std::uint32_t> rows, const RowSource& source) {
    source.prefetch(rows);
    PaddedMatrix row(1, source.getWidth());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        source.read(rows[i], row[0]);
        set(i, row[0], source);
    }
}

} // namespace sparselens
