#pragma once

#include "core/eval/rdms.h"

namespace sparselens {

/// BrainBench's 2 vs. 2 test. Two words pass if their rows in a model's RDM correlate better with their own rows in
/// a participant's than with each other's. The rows leave out both words' columns, and any that either row misses.
class TwoVsTwo {
public:
    /// `cells` are those to use, by getPairIndex().
    TwoVsTwo(std::size_t items, std::span<const std::uint32_t> cells, const TaskContext& task);

    /// What the test needs of one RDM. Entry (i, j) is over row i, in the columns that rows i and j both have.
    struct Rows {
        DoubleMatrix values; ///< Zero where masked.
        DoubleMatrix sums;
        DoubleMatrix inverseSpreads; ///< 0 for a constant row.
    };

    [[nodiscard]] Rows getRows(const Rdm& rdm) const;
    /// 1 for each pair that passes and 0 for the others, by getPairIndex(). A tie does not pass.
    [[nodiscard]] std::vector<float> computePassRates(const Rows& model, const Rows& participant) const;

private:
    /// Entry (i, j) is the sum of row i over the columns that row j has.
    [[nodiscard]] DoubleMatrix computeMaskedSums(const DoubleMatrix& values) const;

    const TaskContext& task_;
    std::vector<std::uint32_t> cells_;
    bool isComplete_;
    DoubleMatrix mask_;
    DoubleMatrix counts_;
};

} // namespace sparselens
