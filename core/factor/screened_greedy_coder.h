#pragma once

#include "core/factor/coder.h"
#include "core/factor/screened_dictionary.h"

namespace sparselens {

/// Greedy coding for a large dictionary, in rounds: each screens all atoms against the residual, and extends the code
/// by a pursuit among the best few.
class ScreenedGreedyCoder final : public Coder {
public:
    /// `structure` must have an active limit.
    ScreenedGreedyCoder(const RowSource& source, std::size_t atoms, const CodeStructure& structure);

    [[nodiscard]] Precision choosePrecision(CodingCriteria /*goal*/) const override { return Precision::Rounded; }

private:
    void prepareAtoms(const PaddedMatrix& atoms, Precision precision, const TaskContext& task) override;
    void codeRows(CodeBlock& block, const RoundedRows* rounded, CodingCriteria goal,
                  const TaskContext& task) const override;

    ScreenedDictionary dictionary_;
};

} // namespace sparselens
