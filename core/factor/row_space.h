#pragma once

#include "core/factor/row_source.h"
#include "core/numeric/blas.h"
#include "core/numeric/padded.h"

namespace sparselens {

/// The optimal atoms lie in the span of the words. So a view with far more columns than words can be learnt in
/// coordinates of that span, without loss: with X X^T = L L^T, the rows of L have the same norms and angles.
class RowSpace {
public:
    /// Whether the change of basis saves more time than it costs for some view.
    static bool isWorthwhile(const RowSource& source, std::size_t atoms);
    /// Peak memory for computing the coordinates or mapping a dictionary back.
    static double estimateWorkingBytes(const RowSource& source);

    RowSpace(const RowSource& source, std::size_t atoms, const TaskContext& task);

    /// The same words in the same order, with the wide views replaced.
    [[nodiscard]] const RowSource& getSource() const { return *reduced_; }
    /// Maps a dictionary of source() to the original columns.
    [[nodiscard]] PaddedMatrix liftDictionary(const PaddedMatrix& dictionary, const TaskContext& task) const;

private:
    [[nodiscard]] DoubleMatrix getRows(std::size_t view) const;

    const RowSource& original_;
    std::vector<std::optional<Cholesky>> factors_; ///< Per view; unset for a view that is not transformed.
    std::optional<RowSource> reduced_;
};

} // namespace sparselens
