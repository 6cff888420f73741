#pragma once

#include "core/data/normalization.h"
#include "core/numeric/eigensystem.h"

#include <algorithm>

namespace sparselens {

/// The matrix X of an SVD. It is never stored: its rows are normalised as they are read.
struct SvdInput {
    const Embedding& vectors;
    Normalizer normalizer;
    bool scalesRows = true; ///< If false, only the normalizer's mean is subtracted.

    [[nodiscard]] std::size_t getSide() const { return std::min(vectors.getRowCount(), vectors.getDimensionCount()); }
    [[nodiscard]] bool isTall() const { return getSide() == vectors.getDimensionCount(); }

    void readRow(std::size_t index, std::span<float> row) const {
        vectors.copyRow(index, row);
        normalizer.apply(row, scalesRows ? normalizer.measure(row) : RowScale{});
    }
};

/// Of X^T X if X is tall, else of X X^T.
struct GramEigensystem {
    Eigensystem leading;
    double trace = 0;
};

/// For sparse vectors, in time proportional to their non-zeros. If X is tall, it writes X V to `scores`.
GramEigensystem decomposeSparseInput(const SvdInput& x, std::size_t count, Matrix& scores, const TaskContext& task);

} // namespace sparselens
