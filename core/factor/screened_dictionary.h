#pragma once

#include "core/factor/row_source.h"
#include "core/factor/unordered_code.h"
#include "core/numeric/product_screen.h"

#include <array>

namespace sparselens {

/// A dictionary prepared for coding without its Gram matrix: an 8-bit copy finds the atoms that correlate with a
/// residual, and a 16-bit copy gives the products among a few atoms. All products are weighted by the views' weights.
class ScreenedDictionary {
public:
    explicit ScreenedDictionary(const RowSource& source) : source_(source) {}

    /// Atom j is ranked by its correlation over divisors[j], or over its norm if `divisors` is empty. `atoms` must
    /// outlive its use here.
    void setAtoms(const PaddedMatrix& atoms, std::span<const float> divisors, const TaskContext& task);

private:
    friend class ResidualBlock;

    const RowSource& source_;
    const PaddedMatrix* atoms_ = nullptr;
    ProductScreen screen_;
    std::vector<PaddedMatrix> pairs_; ///< The rounded atoms, for each set of views.
    Matrix squares_;                  ///< Their squared norms, with a row for each set of views.
    float unit_ = 1;                  ///< The quantisation step of pairs_.
};

/// A thread's residuals of some rows, and the pool of atoms that one of them is being coded on.
class ResidualBlock {
public:
    static constexpr std::size_t capacity = ProductScreen::maxQueryCount;

    /// Reads up to `capacity` rows. The other calls refer to a row by its `index` in `rows`, and to a residual by its
    /// `slot`.
    void load(const ScreenedDictionary& dictionary, IndexSpan rows);
    /// Sets a residual to that of a row under a code. Returns half its squared norm.
    float setResidual(std::size_t slot, std::size_t index, const UnorderedCode& code);
    [[nodiscard]] const PaddedMatrix& getResiduals() const { return residuals_; }

    /// Correlates the first `slotCount` residuals with all atoms, for calls of findCandidates() with up to `maxCount`.
    void screen(std::size_t slotCount, std::size_t maxCount);
    /// About `count` of the atoms that correlate most with a residual, less those of `code`.
    IndexSpan findCandidates(std::size_t slot, std::size_t count, const UnorderedCode& code);

    /// Selects the atoms that the following calls multiply, over the views of a residual's row.
    void setPool(std::size_t slot, IndexSpan atoms);
    /// The pool's products with the residual in row 0, and with `atoms` in the following rows. Valid until the next
    /// call of this or of computePoolGram().
    Strided<const float> correlatePool(IndexSpan atoms);
    /// The pool's products with its own atom at `index`. `products` must have the padded length.
    void multiplyPool(std::size_t index, float* products) const;
    /// With zeros in the padding.
    Strided<const float> computePoolGram();
    [[nodiscard]] const float* getPoolSquares() const { return poolSquares_.data(); }

private:
    void reserveProducts(std::size_t rowCount);

    const ScreenedDictionary* dictionary_ = nullptr;
    IndexSpan rows_;
    PaddedMatrix values_;
    PaddedMatrix residuals_;
    PaddedMatrix residualPairs_;
    PaddedMatrix weighted_; ///< A temporary row.
    std::array<float, capacity> residualUnits_{};
    std::array<std::size_t, capacity> viewSets_{};
    ProductScreen::Queries queries_;
    std::vector<std::uint8_t> isInCode_; ///< All false between calls.
    std::vector<std::uint32_t> candidates_;

    std::size_t poolSlot_ = 0;
    std::vector<const float*> pool_;
    std::vector<float> poolSquares_;
    std::vector<const float*> factors_;
    PaddedMatrix products_;
};

} // namespace sparselens
