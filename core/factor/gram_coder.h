#pragma once

#include "core/base/index_lists.h"
#include "core/factor/coder.h"

namespace sparselens {

struct CodingBuffers;

/// Codes on the Gram matrix of a small dictionary, so that each row is multiplied by the atoms only once.
class GramCoder final : public Coder {
public:
    GramCoder(const RowSource& source, std::size_t atoms, const CodeStructure& structure);

    [[nodiscard]] Precision choosePrecision(CodingCriteria goal) const override;

    /// sum w_v D_v D_v^T, over the first set of views.
    [[nodiscard]] const PaddedMatrix& getGram() const { return grams_.front(); }
    /// Whether an atom nearly equals an earlier one.
    [[nodiscard]] bool repeatsEarlierAtom(std::size_t atom) const;

private:
    void prepareAtoms(const PaddedMatrix& atoms, Precision precision, const TaskContext& task) override;
    void codeRows(CodeBlock& block, const RoundedRows* rounded, CodingCriteria goal,
                  const TaskContext& task) const override;

    /// Correlates the words of a block from `first` on, up to the row limit of one product.
    void correlate(const CodeBlock& block, const RoundedRows* rounded, std::size_t first, CodingBuffers& buffers) const;
    /// Solves the words of a block from `first` on under an L1 penalty, up to the kernel's group size.
    void solveGroup(CodeBlock& block, std::size_t first, CodingCriteria goal, CodingBuffers& buffers,
                    const TaskContext& task) const;
    /// Computes the greedy code of the block's word at `index`.
    void pursueRow(CodeBlock& block, std::size_t index, std::size_t activeLimit, float lambda,
                   CodingBuffers& buffers) const;

    Correlator correlator_;
    std::vector<std::size_t> allViews_;
    IndexSet allAtoms_;
    std::vector<PaddedMatrix> grams_; ///< sum w_v D_v D_v^T for each set of views.
    Matrix diagonals_;
    Matrix inverseDiagonals_;
};

} // namespace sparselens
