#pragma once

#include "core/data/matrix.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sparselens {

/// The non-zeros of one row, by ascending column.
struct SparseRow {
    std::span<const std::uint32_t> columns;
    std::span<const float> values;

    [[nodiscard]] std::size_t size() const { return columns.size(); }
};

/// Compressed sparse rows, as in SciPy: row i holds the entries from offsets[i] up to offsets[i + 1].
struct SparseMatrix {
    std::size_t width = 0;
    std::vector<std::uint64_t> offsets{0};
    std::vector<std::uint32_t> columns;
    std::vector<float> values; ///< None is zero.

    static SparseMatrix fromDense(const Matrix& dense);

    [[nodiscard]] std::size_t getRowCount() const { return offsets.size() - 1; }
    [[nodiscard]] SparseRow getRow(std::size_t i) const {
        const std::size_t count = offsets[i + 1] - offsets[i];
        return {{columns.data() + offsets[i], count}, {values.data() + offsets[i], count}};
    }
    /// The fraction of entries that are zero.
    [[nodiscard]] double computeSparsity() const;
    [[nodiscard]] std::size_t countEmptyColumns() const;
    [[nodiscard]] SparseMatrix getTranspose() const;

    void appendRow(SparseRow entries);
    /// Omits the zeros.
    void appendDenseRow(std::span<const float> row);

    bool operator==(const SparseMatrix&) const = default;
};

} // namespace sparselens
