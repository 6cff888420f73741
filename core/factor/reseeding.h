#pragma once

#include "core/factor/gram_coder.h"
#include "core/factor/residual_update.h"
#include "core/factor/statistics.h"

namespace sparselens {

/// A batch after its update of the dictionary.
struct CodedBatch {
    const RowSource& source;
    const Communicator& communicator;
    const PaddedMatrix& dictionary;
    /// The blocks of all processes. Only those that this process owns have codes.
    std::span<const CodeBlock* const> blocks;
    float lambda;
};

/// An atom to reinitialise to the direction of a word.
struct Reseeding {
    std::size_t atom;
    std::uint32_t row;
};

// Descent cannot move an atom to words that no atom points toward, so atoms are reinitialised from a batch's
// worst-fitted words. These functions are collective: every process must call them, and gets the same result.

/// The atoms of a large dictionary that no recent row has used. With `isThorough`, also the less used of each two
/// nearly parallel atoms.
std::vector<std::size_t> findIdleAtoms(const CodedBatch& batch, std::span<const AtomUsage> usage, bool isThorough,
                                       const TaskContext& task);

/// Reseeds as many of the `unused` atoms as there are words that would gain from one.
std::vector<Reseeding> findReseedings(const CodedBatch& batch, std::span<const std::size_t> unused);

/// Reseeds the atoms that the batch did not use. With `isThorough`, also duplicate atoms, and those whose reseeding
/// would decrease the loss far more than their removal increases it.
std::vector<Reseeding> findReseedings(const CodedBatch& batch, const GramCoder& coder, const Statistics& statistics,
                                      bool isThorough);

} // namespace sparselens
