#pragma once

#include "core/base/random.h"
#include "core/factor/coder.h"

namespace sparselens {

/// A freshly coded block, laid out for summing by atom.
struct CodedBlock {
    const CodeBlock* block = nullptr;
    const RoundedRows* rows = nullptr;
    SparseMatrix wordsByAtom;
    std::vector<std::uint32_t> usedAtoms; ///< Ascending.
    PaddedMatrix denseCodes;              ///< Filled only if isDense.
    bool isDense = false;

    void arrange(const CodeBlock& coded, const RoundedRows& rounded, const RowSource& source);
    /// The used atoms from `first` up to `end`.
    [[nodiscard]] std::span<const std::uint32_t> getUsedAtomsInRange(std::size_t first, std::size_t end) const;
    /// Gives each word a random weight in the statistics.
    void jitterWeights(float jitter, Random random);
};

/// The sufficient statistics of a batch for the dictionary update. Terms are rounded to a grid on which float32
/// addition is exact, so the sums do not depend on how words are partitioned among processes. A fit is chaotic: any
/// difference would grow to that between two seeds.
class Statistics {
public:
    Statistics(const RowSource& source, std::size_t atoms);

    /// `expected` is an estimate of the final getScale().
    void clear(float expected);
    void add(std::span<const CodedBlock> blocks, const TaskContext& task);
    /// Call it after the last add(). It all-reduces the sums across processes.
    void finish(const Communicator& communicator);

    /// A^T X
    [[nodiscard]] const PaddedMatrix& getCodesByRows() const { return codesByRows_; }
    /// A^T A over the words that a view has.
    [[nodiscard]] const PaddedMatrix& getCodesByCodes(std::size_t view) const {
        return codesByCodes_[codesByCodes_.size() == 1 ? 0 : view];
    }
    /// The largest sum, unless a few atoms dominate: their grid would round the others' terms to zero.
    [[nodiscard]] float getScale() const;
    [[nodiscard]] bool isUnused(std::size_t atom) const;

private:
    /// Each call computes one of several partitions of the sums.
    void addRows(std::span<const CodedBlock> blocks, std::size_t fraction, std::size_t fractions,
                 const TaskContext& task);
    void addCodes(const CodedBlock& coded, std::size_t fraction, std::size_t fractions);
    void addSparseCodes(const CodedBlock& coded, std::span<const std::uint32_t> atoms);

    const RowSource& source_;
    float rounder_ = 0;
    PaddedMatrix codesByRows_;
    std::vector<PaddedMatrix> codesByCodes_; ///< One if all words have all views. Lower triangles until finish().
};

} // namespace sparselens
