#include "core/factor/coder.h"

#include "core/factor/tree_coding.h"

#include <algorithm>

namespace sparselens {

Coder::Coder(const RowSource& source, std::size_t atoms, const CodeStructure& structure)
    : source_(source), atoms_(atoms), forest_(structure.tree, atoms) {
    if (structure.activeLimit)
        activeLimit_ = std::min({*structure.activeLimit, atoms, source.getWidth()});
}

void Coder::setDictionary(const PaddedMatrix& atoms, Precision precision, const TaskContext& task) {
    if (!forest_.isFlat())
        pathAtoms_ = computePathAtoms(atoms, forest_);
    prepareAtoms(forest_.isFlat() ? atoms : pathAtoms_, precision, task);
}

void Coder::codeBlock(CodeBlock& block, const RoundedRows* rounded, CodingCriteria goal,
                      const TaskContext& task) const {
    block.losses.resize(block.rows.size());
    // In a separate loop, the cache misses of these scattered loads overlap.
    for (std::size_t i = 0; i < block.rows.size(); ++i)
        block.losses[i] = source_.getEnergy(block.rows[i]);
    if (!forest_.isFlat())
        block.codes = computeCodePaths(block.codes, forest_);
    codeRows(block, rounded, goal, task);
    if (!forest_.isFlat())
        block.codes = computePathCodes(block.codes, forest_);
}

} // namespace sparselens
