#pragma once

#include "core/base/index_lists.h"
#include "core/factor/row_source.h"
#include "core/numeric/padded.h"

namespace sparselens {

/// How much an atom has been used in earlier batches.
struct AtomUsage {
    float curvature = 0;        ///< The exponentially decayed sum of its squared codes.
    std::uint32_t idleRows = 0; ///< The number of rows coded since a row last used it.
};

/// The dictionary update of a large dictionary: one sweep of block coordinate descent on a batch's residuals, which
/// needs no A^T A. Each atom's step is damped by its curvature in earlier batches, as in recursive least squares. The
/// columns are independent, so they are updated in parallel, and the result does not depend on the thread count.
class ResidualUpdater {
public:
    explicit ResidualUpdater(const RowSource& source);

    /// `codes` has a row for each of the source's `rows`. `damping` is a fraction of the mean curvature in the batch.
    /// Each curvature in `usage` is multiplied by `decay` first. No atom's norm exceeds 1 in any view.
    void improveDictionary(PaddedMatrix& dictionary, IndexSpan rows, const SparseMatrix& codes, float damping,
                           float decay, std::span<AtomUsage> usage, const TaskContext& task);

private:
    struct Slice {
        std::size_t view;
        std::size_t firstColumn;
        std::size_t width;
    };

    /// Fills residuals_. Returns the product of each non-zero's atom with its row's residual,
    /// with a row for each view.
    Matrix computeResiduals(const PaddedMatrix& dictionary, IndexSpan rows, const SparseMatrix& codes,
                            const TaskContext& task);

    const RowSource& source_;
    std::vector<Slice> slices_;
    PaddedMatrix residuals_; ///< A row for each slice.
};

} // namespace sparselens
