#include "core/eval/diagnostics/assignment.h"

#include "core/base/index_lists.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sparselens {
namespace {

/// Jonker and Volgenant's method. Each column has a price (dual variable) under which every assigned row's column is
/// optimal for it.
class Assigner {
public:
    /// There must be no more rows than columns.
    explicit Assigner(const DoubleMatrix& gains)
        : columnIndices(gains.rows), rowIndices(gains.columns), gains_(gains), prices_(gains.columns),
          before_(gains.columns) {
        // An unassigned column must have price 0, and only a square matrix leaves none unassigned.
        if (gains.rows == gains.columns)
            runAuction();
    }

    /// Augments along the minimum-cost path from the row to a free column.
    void add(std::size_t row) {
        open_ = makeIndexRange(gains_.columns);
        losses_.assign(gains_.columns, HUGE_VAL);
        reached_.clear();
        std::size_t column = findNextColumn(row, 0);
        while (rowIndices[column])
            column = findNextColumn(*rowIndices[column],
                                    reached_.back().second + gains_(*rowIndices[column], column) - prices_[column]);

        for (const auto& [passed, loss] : reached_)
            prices_[passed] += reached_.back().second - loss;
        for (std::optional<std::size_t> next = column; next;) {
            rowIndices[*next] = before_[*next];
            std::swap(next, columnIndices[before_[*next]]);
        }
    }

    std::vector<std::optional<std::size_t>> columnIndices;
    std::vector<std::optional<std::size_t>> rowIndices;

private:
    void runAuction() {
        std::ranges::fill(prices_, -HUGE_VAL);
        for (std::size_t row = 0; row < gains_.rows; ++row) {
            for (std::size_t column = 0; column < gains_.columns; ++column) {
                if (gains_(row, column) > prices_[column]) {
                    prices_[column] = gains_(row, column);
                    before_[column] = row;
                }
            }
        }
        for (std::size_t column = 0; column < gains_.columns; ++column) {
            if (!columnIndices[before_[column]]) {
                columnIndices[before_[column]] = column;
                rowIndices[column] = before_[column];
            }
        }
    }

    /// `offset` is the path cost to the row, including the value of its assigned column.
    std::size_t findNextColumn(std::size_t row, double offset) {
        const double* gains = gains_.getRow(row).data();
        std::size_t nearest = 0;
        double minimum = HUGE_VAL;
        for (std::size_t k = 0; k < open_.size(); ++k) {
            const std::uint32_t column = open_[k];
            if (const double loss = offset + prices_[column] - gains[column]; loss < losses_[column]) {
                losses_[column] = loss;
                before_[column] = row;
            }
            // Among ties, as of unused dimensions, a free column ends the path.
            if (losses_[column] <= minimum && (losses_[column] < minimum || !rowIndices[column])) {
                minimum = losses_[column];
                nearest = k;
            }
        }
        reached_.emplace_back(std::exchange(open_[nearest], open_.back()), minimum);
        open_.pop_back();
        return reached_.back().first;
    }

    const DoubleMatrix& gains_;
    std::vector<double> prices_;
    std::vector<std::size_t> before_; ///< By column: the predecessor row on the path.
    std::vector<double> losses_;
    IndexSet open_;
    std::vector<std::pair<std::size_t, double>> reached_; ///< Columns, with their path costs.
};

} // namespace

std::vector<std::optional<std::size_t>> solveAssignment(const DoubleMatrix& gains, const TaskContext& task) {
    const bool isTall = gains.rows > gains.columns;
    const DoubleMatrix transposed = isTall ? gains.getTranspose() : DoubleMatrix();
    Assigner assigner(isTall ? transposed : gains);
    for (std::size_t row = 0; row < assigner.columnIndices.size(); ++row) {
        task.throwIfCancelled();
        if (!assigner.columnIndices[row])
            assigner.add(row);
    }
    return isTall ? assigner.rowIndices : assigner.columnIndices;
}

} // namespace sparselens
