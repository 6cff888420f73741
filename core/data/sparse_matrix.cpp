#include "core/data/sparse_matrix.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sparselens {

void SparseMatrix::appendDenseRow(std::span<const float> row) {
    for (std::uint32_t j = 0; j < row.size(); ++j) {
        if (row[j] != 0) {
            columns.push_back(j);
            values.push_back(row[j]);
        }
    }
    offsets.push_back(values.size());
}

SparseMatrix SparseMatrix::fromDense(const Matrix& dense) {
    SparseMatrix sparse;
    sparse.width = dense.getColumnCount();
    for (std::size_t i = 0; i < dense.getRowCount(); ++i)
        sparse.appendDenseRow(dense.getRow(i));
    return sparse;
}

double SparseMatrix::computeSparsity() const {
    const double entries = double(getRowCount()) * double(width);
    return entries == 0 ? 1 : 1 - double(values.size()) / entries;
}

std::size_t SparseMatrix::countEmptyColumns() const {
    std::vector<char> used(width);
    std::size_t empty = width;
    for (std::size_t k = 0; k < columns.size() && empty > 0; ++k)
        empty -= 1 - std::exchange(used[columns[k]], 1);
    return empty;
}

SparseMatrix SparseMatrix::getTranspose() const {
    SparseMatrix result{getRowCount(), std::vector<std::uint64_t>(width + 1), std::vector<std::uint32_t>(values.size()),
                        std::vector<float>(values.size())};
    for (const std::uint32_t column : columns)
        ++result.offsets[column + 1];
    std::partial_sum(result.offsets.begin(), result.offsets.end(), result.offsets.begin());

    std::vector<std::uint64_t> next = result.offsets;
    for (std::uint32_t i = 0; i < getRowCount(); ++i) {
        for (std::uint64_t k = offsets[i]; k < offsets[i + 1]; ++k) {
            const std::uint64_t slot = next[columns[k]]++;
            result.columns[slot] = i;
            result.values[slot] = values[k];
        }
    }
    return result;
}

void SparseMatrix::appendRow(SparseRow entries) {
    columns.insert(columns.end(), entries.columns.begin(), entries.columns.end());
    values.insert(values.end(), entries.values.begin(), entries.values.end());
    offsets.push_back(values.size());
}

} // namespace sparselens
