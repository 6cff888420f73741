#include "core/factor/screened_lasso_coder.h"

#include "core/factor/lasso.h"
#include "core/numeric/products.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace sparselens {

/// A thread's working memory.
struct WorkingSetBuffers {
    ResidualBlock residuals;
    std::array<UnorderedCode, CodeBlock::capacity> codes;
    PaddedMatrix correlations;
    /// The working set: the atoms of a row's code, then others.
    std::vector<std::uint32_t> atoms;
    std::vector<float> slopes; ///< For each of `atoms`, its correlation with the residual minus its penalty.
    PaddedMatrix descentArrays;
    std::vector<std::uint32_t> indices;
};

namespace {

/// The number of atoms that a round tries to add to a code of this size.
std::size_t countCandidates(std::size_t codeSize) {
    return std::clamp<std::size_t>(codeSize / 2, 24, 1024);
}

/// Drops the atoms outside the code that meet the KKT conditions, and all but the worst of the others. Returns the
/// largest violation.
float pruneWorkingSet(WorkingSetBuffers& buffers, std::size_t codeSize) {
    std::vector<float>& slopes = buffers.slopes;
    float minSlope = 0;
    const std::size_t maxCount = std::min(codeSize + 4 * countCandidates(codeSize), kernels::maxDescentLength);
    if (slopes.size() > maxCount) {
        std::vector<float> others(slopes.begin() + std::ptrdiff_t(codeSize), slopes.end());
        const auto last = others.begin() + std::ptrdiff_t(maxCount - codeSize);
        std::ranges::nth_element(others, last, std::greater());
        minSlope = std::max(*last, 0.0F);
    }
    float violation = 0;
    std::size_t count = 0;
    for (std::size_t k = 0; k < slopes.size() && count < maxCount; ++k) {
        if (k >= codeSize && slopes[k] < minSlope)
            continue;
        violation = std::max(violation, std::abs(slopes[k]));
        buffers.atoms[count] = buffers.atoms[k];
        slopes[count++] = slopes[k];
    }
    buffers.atoms.resize(count);
    slopes.resize(count);
    return violation;
}

/// Replaces `code` with the solution on the working set. The Gram matrix only determines the change of the code, so its
/// rounding errors vanish over the rounds. Returns the code's decrease of the row's loss.
float solveWorkingSet(WorkingSetBuffers& buffers, std::size_t slot, UnorderedCode& code, CodingCriteria goal,
                      float maxViolation, const TaskContext& task) {
    const std::size_t size = buffers.atoms.size();
    buffers.residuals.setPool(slot, buffers.atoms);
    const Strided<const float> gram = buffers.residuals.computePoolGram();
    PaddedMatrix& arrays = buffers.descentArrays;
    if (arrays.getColumnCount() < size)
        arrays = PaddedMatrix(5, 2 * size);
    for (std::size_t row = 0; row < arrays.getRowCount(); ++row)
        std::fill_n(arrays[row], getPaddedLength(size), 0.0F);
    float* correlations = arrays[0];
    float* inverseDiagonal = arrays[1];
    for (std::size_t k = 0; k < size; ++k) {
        correlations[k] = buffers.slopes[k] + goal.lambda;
        inverseDiagonal[k] = 1 / std::max(gram[k][k], 1e-20F);
    }
    buffers.indices.resize(size);
    std::iota(buffers.indices.begin(), buffers.indices.end(), 0U);
    const SparseRow guess{std::span(buffers.indices).first(code.values.size()), code.values};
    kernels::addRows(guess, 1, gram, size, correlations);

    const kernels::Descent problem{gram,      inverseDiagonal, correlations, goal.lambda, maxViolation / 2,
                                   arrays[2], arrays[3],       arrays[4]};
    kernels::startDescent(problem, guess, size);
    solveLassos({&problem, 1}, size, goal.mayStopShort, task);
    code.values.resize(size);
    const kernels::Solution solution =
        kernels::finishDescent(problem, size, buffers.indices.data(), code.values.data());
    code.values.resize(solution.nonZeros);
    code.atoms.resize(solution.nonZeros);
    for (std::size_t k = 0; k < solution.nonZeros; ++k)
        code.atoms[k] = buffers.atoms[buffers.indices[k]];
    return solution.gain;
}

} // namespace

ScreenedLassoCoder::ScreenedLassoCoder(const RowSource& source, std::size_t atoms, const CodeStructure& structure)
    : Coder(source, atoms, structure), dictionary_(source) {
    for (std::size_t atom = 0; atom < atoms; ++atom)
        penalties_.push_back(float(1 + getForest().getDepth(atom)));
}

void ScreenedLassoCoder::prepareAtoms(const PaddedMatrix& atoms, Precision precision, const TaskContext& task) {
    dictionary_.setAtoms(atoms, penalties_, task);
    if (precision == Precision::Rounded)
        return;
    if (!correlator_)
        correlator_.emplace(getSource(), getAtomCount());
    correlator_->setDictionary(atoms, Precision::Full, task);
}

void ScreenedLassoCoder::setResiduals(CodeBlock& block, IndexSpan indices, float lambda,
                                      WorkingSetBuffers& buffers) const {
    for (std::size_t slot = 0; slot < indices.size(); ++slot) {
        const UnorderedCode& code = buffers.codes[indices[slot]];
        double loss = buffers.residuals.setResidual(slot, indices[slot], code);
        for (std::size_t k = 0; k < code.atoms.size(); ++k)
            loss += lambda * penalties_[code.atoms[k]] * code.values[k];
        block.losses[indices[slot]] = float(loss);
    }
}

IndexSet ScreenedLassoCoder::runScreenedRound(CodeBlock& block, IndexSpan indices, CodingCriteria goal,
                                              WorkingSetBuffers& buffers, const TaskContext& task) const {
    ResidualBlock& residuals = buffers.residuals;
    setResiduals(block, indices, goal.lambda, buffers);
    // The atoms of a code correlate with its residual as much as the candidates do.
    const auto countScreened = [&](std::uint32_t index) {
        return buffers.codes[index].atoms.size() + countCandidates(buffers.codes[index].atoms.size());
    };
    residuals.screen(indices.size(), std::ranges::max(indices | std::views::transform(countScreened)));

    IndexSet unfinished;
    for (std::size_t slot = 0; slot < indices.size(); ++slot) {
        const std::uint32_t index = indices[slot];
        UnorderedCode& code = buffers.codes[index];
        const std::size_t oldSize = code.atoms.size();
        buffers.atoms = code.atoms;
        buffers.atoms.append_range(residuals.findCandidates(slot, countScreened(index), code));
        if (buffers.atoms.empty())
            continue;
        residuals.setPool(slot, buffers.atoms);
        const float* correlations = residuals.correlatePool({})[0];
        buffers.slopes.resize(buffers.atoms.size());
        for (std::size_t k = 0; k < buffers.atoms.size(); ++k)
            buffers.slopes[k] = correlations[k] - goal.lambda * penalties_[buffers.atoms[k]];

        const float reach = getSource().getReach(block.rows[index]);
        const float maxViolation = std::max(goal.tolerance * goal.lambda, 2e-6F * reach);
        // The rounded correlations resolve no less than this fraction of the reach.
        const float violation = pruneWorkingSet(buffers, oldSize);
        if (violation <= std::max(maxViolation, 4e-5F * reach))
            continue;
        const float gain = solveWorkingSet(buffers, slot, code, goal, maxViolation, task);
        block.losses[index] = getSource().getEnergy(block.rows[index]) - gain;
        // If few atoms violated the conditions, the next round would find even fewer.
        const std::size_t violatorCount = buffers.atoms.size() - oldSize;
        if (double(violatorCount) > (goal.mayStopShort ? 0.75 : 0.1) * double(countCandidates(oldSize)))
            unfinished.push_back(index);
    }
    return unfinished;
}

IndexSet ScreenedLassoCoder::runVerifiedRound(CodeBlock& block, IndexSpan indices, CodingCriteria goal,
                                              WorkingSetBuffers& buffers, const TaskContext& task) const {
    setResiduals(block, indices, goal.lambda, buffers);
    if (buffers.correlations.getColumnCount() != getAtomCount())
        buffers.correlations = PaddedMatrix(CodeBlock::capacity, getAtomCount());
    correlator_.value().correlate(buffers.residuals.getResiduals().getView(0), indices.size(),
                                  makeIndexRange<std::size_t>(getSource().getViews().size()),
                                  buffers.correlations.getView(0));

    IndexSet unfinished;
    for (std::size_t slot = 0; slot < indices.size(); ++slot) {
        const std::uint32_t index = indices[slot];
        UnorderedCode& code = buffers.codes[index];
        float* correlations = buffers.correlations[slot];
        buffers.atoms = code.atoms;
        buffers.slopes.clear();
        for (const std::uint32_t atom : code.atoms)
            buffers.slopes.push_back(std::exchange(correlations[atom], 0.0F) - goal.lambda * penalties_[atom]);
        for (std::uint32_t atom = 0; atom < getAtomCount(); ++atom) {
            if (correlations[atom] > goal.lambda) {
                buffers.atoms.push_back(atom);
                buffers.slopes.push_back(correlations[atom] - goal.lambda * penalties_[atom]);
            }
        }
        // A slope resolves a millionth of the reach in float32.
        const float maxViolation =
            std::max(goal.tolerance * goal.lambda, 2e-6F * getSource().getReach(block.rows[index]));
        if (pruneWorkingSet(buffers, code.atoms.size()) <= maxViolation)
            continue;
        solveWorkingSet(buffers, slot, code, goal, maxViolation, task);
        unfinished.push_back(index);
    }
    return unfinished;
}

void ScreenedLassoCoder::codeRows(CodeBlock& block, const RoundedRows* /*rounded*/, CodingCriteria goal,
                                  const TaskContext& task) const {
    static_assert(CodeBlock::capacity <= ResidualBlock::capacity);
    thread_local WorkingSetBuffers buffers;
    buffers.residuals.load(dictionary_, block.rows);
    for (std::size_t i = 0; i < block.rows.size(); ++i) {
        const SparseRow guess = block.codes.getRowCount() == 0 ? SparseRow{} : block.codes.getRow(i);
        buffers.codes[i].atoms.assign_range(guess.columns);
        buffers.codes[i].values.assign_range(guess.values);
    }

    IndexSet unfinished = makeIndexRange(block.rows.size());
    const int maxScreenedRounds = goal.mayStopShort ? 8 : 50;
    for (int round = 0; round < maxScreenedRounds && !unfinished.empty(); ++round)
        unfinished = runScreenedRound(block, unfinished, goal, buffers, task);
    unfinished = makeIndexRange(goal.mayStopShort ? 0 : block.rows.size());
    // Only rounding error could prevent convergence for this long.
    constexpr int maxVerifiedRounds = 200;
    for (int round = 0; round < maxVerifiedRounds && !unfinished.empty(); ++round) {
        task.throwIfCancelled();
        unfinished = runVerifiedRound(block, unfinished, goal, buffers, task);
    }

    block.codes = {.width = getAtomCount(), .columns = {}, .values = {}};
    for (std::size_t i = 0; i < block.rows.size(); ++i)
        buffers.codes[i].appendTo(block.codes);
}

} // namespace sparselens
