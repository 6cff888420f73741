#pragma once

#include "core/data/disk_rows.h"
#include "core/data/matrix.h"
#include "core/data/row_info.h"
#include "core/data/sparse_matrix.h"

#include <memory>
#include <variant>

namespace sparselens {

/// Labelled rows, dense or sparse: word vectors, image vectors or a model's codes. Immutable.
class Embedding {
public:
    using Values = std::variant<Matrix, SparseMatrix, DiskRows>;

    /// Requires one label per row. Embeddings with the same rows share their RowInfo.
    Embedding(RowInfoPtr rows, Values values);
    Embedding(RowInfo rows, Values values);
    Embedding(Lexicon words, Values values);

    /// The rows' labels.
    [[nodiscard]] const Lexicon& words() const { return rows_->labels; }
    [[nodiscard]] const RowInfoPtr& getRowInfo() const { return rows_; }
    [[nodiscard]] std::size_t getRowCount() const { return words().size(); }
    [[nodiscard]] std::size_t getDimensionCount() const;

    /// Exactly one of the three is not null. Rows are on disk if they would fill the memory.
    [[nodiscard]] const Matrix* getDense() const { return std::get_if<Matrix>(values_.get()); }
    [[nodiscard]] const SparseMatrix* getSparse() const { return std::get_if<SparseMatrix>(values_.get()); }
    [[nodiscard]] const DiskRows* getDiskRows() const { return std::get_if<DiskRows>(values_.get()); }

    /// Writes all `getDimensionCount()` values of a row, zeros too.
    void copyRow(std::size_t row, std::span<float> out) const;
    /// Consecutive rows of vectors that are not sparse. Those on disk are read into `buffer`.
    [[nodiscard]] std::span<const float> getDenseRows(std::size_t first, std::size_t count,
                                                      std::vector<float>& buffer) const;
    /// The given rows in the given order, sparse if these are.
    [[nodiscard]] Embedding selectRows(std::span<const std::size_t> rows) const;
    /// The same vectors, not copied, with other labels or metadata for the same rows.
    [[nodiscard]] Embedding replaceRowInfo(RowInfo rows) const;

private:
    RowInfoPtr rows_;
    std::shared_ptr<const Values> values_;
};

/// The non-zero values.
SparseMatrix convertToSparse(const Embedding& vectors);

using EmbeddingPtr = std::shared_ptr<const Embedding>;

} // namespace sparselens
