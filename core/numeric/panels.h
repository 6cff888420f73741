#pragma once

#include "core/base/parallel.h"
#include "core/base/task_context.h"
#include "core/numeric/dense_kernels.h"

#include <memory>

namespace sparselens {

/// A factor of a matrix product, packed for the kernels: consecutive blocks of rows, each in column-major order.
template <class Real>
class Panels {
public:
    /// Replaces the matrix by the one whose entries are `getValue(row, column)`.
    void pack(std::size_t rowCount, std::size_t columnCount, const auto& getValue) {
        rowCount_ = rowCount;
        columnCount_ = columnCount;
        const std::size_t size = (rowCount + panelRows_) * columnCount;
        if (size > capacity_) {
            storage_ = std::make_unique_for_overwrite<CacheLine[]>(size * sizeof(Real) / sizeof(CacheLine) + 1);
            capacity_ = size;
        }
        const std::size_t panelsPerTask = 1 + (1 << 15) / (panelRows_ * columnCount + 1);
        forEachBlockInParallel(rowCount, panelsPerTask * panelRows_, [&](std::size_t begin, std::size_t end) {
            for (std::size_t first = begin; first < end; first += panelRows_) {
                const std::size_t usedRows = std::min(panelRows_, end - first);
                Real* column = getPanel(first);
                for (std::size_t k = 0; k < columnCount; ++k, column += panelRows_) {
                    for (std::size_t i = 0; i < usedRows; ++i)
                        column[i] = Real(getValue(first + i, k));
                    std::fill(column + usedRows, column + panelRows_, Real(0));
                }
            }
        });
    }

    /// out += factor * this right^T
    void addProduct(const Panels& right, double factor, Strided<double> out, const TaskContext& task) const {
        addBlocks(right, factor, out, false, task);
    }
    /// The same for the lower triangle of a square `out`. Entries above the diagonal become unspecified.
    void addLowerProduct(const Panels& right, double factor, Strided<double> out, const TaskContext& task) const {
        addBlocks(right, factor, out, true, task);
    }

private:
    struct alignas(floatsPerCacheLine * sizeof(float)) CacheLine {
        Real values[floatsPerCacheLine * sizeof(float) / sizeof(Real)];
    };

    [[nodiscard]] Real* getPanel(std::size_t firstRow) const {
        return reinterpret_cast<Real*>(storage_.get()) + firstRow * columnCount_;
    }

    void addBlocks(const Panels& right, double factor, Strided<double> out, bool isLower,
                   const TaskContext& task) const {
        forEachBlockInParallel(rowCount_, 2 * panelRows_, [&](std::size_t begin, std::size_t end) {
            task.throwIfCancelled();
            for (std::size_t j = 0; j < (isLower ? end : right.rowCount_); j += panelRows_) {
                for (std::size_t i = isLower ? std::max(begin, j) : begin; i < end; i += panelRows_) {
                    kernels::addPanelProduct(
                        {std::min(panelRows_, end - i), columnCount_, std::min(panelRows_, right.rowCount_ - j)},
                        getPanel(i), right.getPanel(j), factor, out.getView(i, j));
                }
            }
        });
    }

    std::size_t panelRows_ = kernels::getPanelColumnBytes() / sizeof(Real);
    std::size_t rowCount_ = 0;
    std::size_t columnCount_ = 0;
    std::size_t capacity_ = 0;
    std::unique_ptr<CacheLine[]> storage_;
};

} // namespace sparselens
