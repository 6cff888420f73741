#include "core/data/embedding.h"

#include <algorithm>
#include <stdexcept>

namespace sparselens {

Embedding::Embedding(RowInfoPtr rows, Values values)
    : rows_(std::move(rows)), values_(std::make_shared<const Values>(std::move(values))) {
    if (getRowCount() != std::visit([](const auto& matrix) { return matrix.getRowCount(); }, *values_))
        throw std::invalid_argument("an embedding needs one label per row");
}

Embedding::Embedding(RowInfo rows, Values values)
    : Embedding(std::make_shared<const RowInfo>(std::move(rows)), std::move(values)) {}

Embedding::Embedding(Lexicon words, Values values) : Embedding(RowInfo{std::move(words)}, std::move(values)) {}

Embedding Embedding::replaceRowInfo(RowInfo rows) const {
    if (rows.labels.size() != getRowCount())
        throw std::invalid_argument("an embedding needs one label per row");
    Embedding replaced = *this;
    replaced.rows_ = std::make_shared<const RowInfo>(std::move(rows));
    return replaced;
}

std::size_t Embedding::getDimensionCount() const {
    return getDense() ? getDense()->getColumnCount() : getSparse() ? getSparse()->width : getDiskRows()->width;
}

void Embedding::copyRow(std::size_t row, std::span<float> out) const {
    if (const Matrix* matrix = getDense()) {
        std::ranges::copy(matrix->getRow(row), out.begin());
        return;
    }
    if (const DiskRows* disk = getDiskRows())
        return disk->file->read(row, out.first(getDimensionCount()));
    std::fill_n(out.begin(), getDimensionCount(), 0.0F);
    const SparseRow entries = getSparse()->getRow(row);
    for (std::size_t k = 0; k < entries.size(); ++k)
        out[entries.columns[k]] = entries.values[k];
}

std::span<const float> Embedding::getDenseRows(std::size_t first, std::size_t count, std::vector<float>& buffer) const {
    const std::size_t width = getDimensionCount();
    if (const Matrix* matrix = getDense())
        return matrix->getValues().subspan(first * width, count * width);
    buffer.resize(count * width);
    for (std::size_t row = 0; row < count; ++row)
        copyRow(first + row, std::span(buffer).subspan(row * width));
    return buffer;
}

SparseMatrix convertToSparse(const Embedding& vectors) {
    SparseMatrix entries;
    entries.width = vectors.getDimensionCount();
    std::vector<float> row(entries.width);
    for (std::size_t i = 0; i < vectors.getRowCount(); ++i) {
        vectors.copyRow(i, row);
        entries.appendDenseRow(row);
    }
    return entries;
}

Embedding Embedding::selectRows(std::span<const std::size_t> rows) const {
    RowInfo kept = rows_->selectRows(rows);
    if (const SparseMatrix* codes = getSparse()) {
        SparseMatrix values;
        values.width = codes->width;
        for (const std::size_t row : rows)
            values.appendRow(codes->getRow(row));
        return {std::move(kept), std::move(values)};
    }
    Matrix values(rows.size(), getDimensionCount());
    for (std::size_t i = 0; i < rows.size(); ++i)
        copyRow(rows[i], values.getRow(i));
    return {std::move(kept), std::move(values)};
}

} // namespace sparselens
