#pragma once

#include "core/base/index_lists.h"
#include "core/data/embedding.h"
#include "core/numeric/blas.h"

namespace sparselens {

/// Pearson's r of the dimensions of one space with those of another, over their shared words; 0 where either is
/// constant.
class ColumnCorrelator {
public:
    /// Throws Error if they share fewer than ten words. Both must outlive this object.
    ColumnCorrelator(const Embedding& left, const Embedding& right);
    ColumnCorrelator(const ColumnCorrelator&) = delete;
    ColumnCorrelator& operator=(const ColumnCorrelator&) = delete;
    ~ColumnCorrelator();

    [[nodiscard]] std::size_t getWordCount() const;
    /// A row for each of `leftDimensions`, with a column for every right dimension.
    [[nodiscard]] DoubleMatrix correlate(IndexSpan leftDimensions, const TaskContext& task = {}) const;
    /// Calls `visit` with each left dimension and its row, concurrently. Only a block of rows is held at a time.
    void forEachRow(const std::function<void(std::size_t, std::span<const double>)>& visit,
                    const TaskContext& task = {}) const;

private:
    struct Sides;
    std::unique_ptr<Sides> sides_;
};

} // namespace sparselens
