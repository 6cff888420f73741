#pragma once

#include "core/base/communicator.h"
#include "core/factor/coder.h"

namespace sparselens {

/// The blocks' codes in the source's order. The words of a block that has no codes get empty rows.
SparseMatrix collectBlockCodes(std::span<const CodeBlock> blocks, std::size_t words, std::size_t atoms);

/// Appends the codes of a block of consecutive words, which follow those in `all`, and empties the block.
void moveCodes(CodeBlock& block, SparseMatrix& all, std::size_t expectedNonZeros);

enum class Receivers { Root, All };

/// Joins matrices in which each process has filled only its own rows. The receivers get all rows, and the other
/// processes keep theirs.
SparseMatrix gatherRows(SparseMatrix own, const Communicator& communicator, Receivers receivers);

} // namespace sparselens
