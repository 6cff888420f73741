#pragma once

#include "core/factor/coder.h"
#include "core/factor/screened_dictionary.h"

namespace sparselens {

struct WorkingSetBuffers;

/// A working-set method for the L1 penalty with a large dictionary. Each round solves a row on its current atoms and on
/// those that violate the KKT conditions most. Screening finds these; for exact codes, float32 products with all atoms
/// then verify the conditions.
class ScreenedLassoCoder final : public Coder {
public:
    ScreenedLassoCoder(const RowSource& source, std::size_t atoms, const CodeStructure& structure);

    [[nodiscard]] Precision choosePrecision(CodingCriteria goal) const override {
        return goal.mayStopShort ? Precision::Rounded : Precision::Full;
    }

private:
    void prepareAtoms(const PaddedMatrix& atoms, Precision precision, const TaskContext& task) override;
    void codeRows(CodeBlock& block, const RoundedRows* rounded, CodingCriteria goal,
                  const TaskContext& task) const override;

    /// Each runs one round on the block's rows at `indices`, and returns those that need another.
    IndexSet runScreenedRound(CodeBlock& block, IndexSpan indices, CodingCriteria goal, WorkingSetBuffers& buffers,
                              const TaskContext& task) const;
    IndexSet runVerifiedRound(CodeBlock& block, IndexSpan indices, CodingCriteria goal, WorkingSetBuffers& buffers,
                              const TaskContext& task) const;
    /// Sets the residuals and the losses of the block's rows at `indices`.
    void setResiduals(CodeBlock& block, IndexSpan indices, float lambda, WorkingSetBuffers& buffers) const;

    ScreenedDictionary dictionary_;
    std::vector<float> penalties_;         ///< Of each atom, in units of lambda.
    std::optional<Correlator> correlator_; ///< Created for the first exact codes.
};

} // namespace sparselens
