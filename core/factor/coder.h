#pragma once

#include "core/data/forest.h"
#include "core/factor/correlator.h"

#include <memory>

namespace sparselens {

/// The largest dictionary for which a fit holds p x p matrices.
inline constexpr std::size_t maxGramAtoms = 1024;

/// A few words and their latest codes: the unit of parallel work.
struct CodeBlock {
    static constexpr std::size_t capacity = 96;

    std::vector<std::uint32_t> rows; ///< Row indices in the source.
    SparseMatrix codes;              ///< No rows until the block is first coded.
    std::vector<float> losses;       ///< Each word's term of the objective, when it was last coded.
};

/// The constraints on a code, besides non-negativity.
struct CodeStructure {
    Branching tree = {};
    std::optional<std::size_t> activeLimit = {}; ///< If set, codes are greedy.
};

struct CodingCriteria {
    float lambda;    ///< Greedy codes are shrunk by it too, but their losses exclude the penalty.
    float tolerance; ///< The maximum KKT violation, as a fraction of lambda.
    /// Whether an approximate code suffices. Under an L1 penalty, coding resumes from it when the word is next coded.
    bool mayStopShort = false;
};

/// Computes sparse codes under a fixed dictionary. Under an L1 penalty it is warm-started from the current codes.
class Coder {
public:
    Coder(const RowSource& source, std::size_t atoms, const CodeStructure& structure);
    Coder(const Coder&) = delete;
    Coder& operator=(const Coder&) = delete;
    virtual ~Coder() = default;

    [[nodiscard]] const Forest& getForest() const { return forest_; }

    /// `atoms` is p x the source's width, and must not change while blocks are coded.
    void setDictionary(const PaddedMatrix& atoms, Precision precision, const TaskContext& task);
    [[nodiscard]] virtual Precision choosePrecision(CodingCriteria goal) const = 0;

    /// A GramCoder needs the block's `rounded` rows under a rounded dictionary. Different blocks can be coded
    /// concurrently.
    void codeBlock(CodeBlock& block, const RoundedRows* rounded, CodingCriteria goal, const TaskContext& task) const;

protected:
    [[nodiscard]] const RowSource& getSource() const { return source_; }
    [[nodiscard]] std::size_t getAtomCount() const { return atoms_; }
    /// Limited to the number of atoms that can be linearly independent.
    [[nodiscard]] std::optional<std::size_t> getActiveLimit() const { return activeLimit_; }

private:
    /// In a forest, these two work on the atoms and the weights of paths.
    virtual void prepareAtoms(const PaddedMatrix& atoms, Precision precision, const TaskContext& task) = 0;
    /// On entry, the block's losses are those of empty codes.
    virtual void codeRows(CodeBlock& block, const RoundedRows* rounded, CodingCriteria goal,
                          const TaskContext& task) const = 0;

    const RowSource& source_;
    std::size_t atoms_;
    Forest forest_;
    std::optional<std::size_t> activeLimit_;
    PaddedMatrix pathAtoms_;
};

} // namespace sparselens
