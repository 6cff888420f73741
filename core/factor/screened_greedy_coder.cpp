#include "core/factor/screened_greedy_coder.h"

#include "core/factor/pursuit.h"

#include <algorithm>
#include <utility>

namespace sparselens {
namespace {

struct PursuitRound {
    std::size_t activeCount; ///< The size of the code at the end of the round.
    std::size_t candidateCount;
};

std::vector<PursuitRound> planPursuitRounds(std::size_t activeLimit, bool isApproximate) {
    // Twice the rounds lower the error by under 1%. The dictionary learns equally well from cheaper codes.
    const std::size_t fullRoundCount = std::clamp<std::size_t>(activeLimit / 8, 4, 8);
    const std::size_t roundCount = std::min(activeLimit, isApproximate ? fullRoundCount / 2 : fullRoundCount);
    std::vector<PursuitRound> rounds;
    for (std::size_t round = 1, previous = 0; round <= roundCount; ++round) {
        const std::size_t count = (activeLimit * round + roundCount - 1) / roundCount;
        const std::size_t addedCount = count - std::exchange(previous, count);
        rounds.push_back({count, std::max<std::size_t>(2 * addedCount + (isApproximate ? 0 : 16), 12)});
    }
    // For the rows whose pools had too few useful atoms.
    if (!isApproximate)
        rounds.insert(rounds.end(), 2, rounds.back());
    return rounds;
}

/// A thread's working memory.
struct GreedyBuffers {
    ResidualBlock residuals;
    Pursuit pursuit;
    std::vector<GreedyCode> codes;
};

/// Codes the rows that `buffers.residuals` has loaded, whose codes are empty.
void pursueInRounds(GreedyBuffers& buffers, std::span<const PursuitRound> rounds, float lambda,
                    const TaskContext& task) {
    ResidualBlock& residuals = buffers.residuals;
    std::vector<std::uint32_t> unfinished = makeIndexRange(buffers.codes.size());
    for (const PursuitRound& round : rounds) {
        if (unfinished.empty())
            return;
        for (std::size_t slot = 0; slot < unfinished.size(); ++slot)
            residuals.setResidual(slot, unfinished[slot], buffers.codes[unfinished[slot]]);
        residuals.screen(unfinished.size(), round.candidateCount);
        std::size_t unfinishedCount = 0;
        for (std::size_t slot = 0; slot < unfinished.size(); ++slot) {
            task.throwIfCancelled();
            GreedyCode& code = buffers.codes[unfinished[slot]];
            const IndexSpan pool = residuals.findCandidates(slot, round.candidateCount, code);
            if (pool.empty())
                continue;
            residuals.setPool(slot, pool);
            const Strided<const float> products = residuals.correlatePool(code.atoms);
            const double previousGain = code.gain;
            buffers.pursuit.start(code, pool, products[0], lambda, residuals.getPoolSquares(), products.getView(1, 0));
            // A whole Gram matrix takes half the time per entry, and has each entry twice.
            if (3 * (round.activeCount - code.atoms.size()) > pool.size()) {
                const Strided<const float> gram = residuals.computePoolGram();
                buffers.pursuit.extend(round.activeCount, [&](std::size_t index, float* out) {
                    std::copy_n(gram[index], pool.size(), out);
                });
            } else {
                buffers.pursuit.extend(round.activeCount,
                                       [&](std::size_t index, float* out) { residuals.multiplyPool(index, out); });
            }
            if (code.gain > previousGain && code.atoms.size() < rounds.back().activeCount)
                unfinished[unfinishedCount++] = unfinished[slot];
        }
        unfinished.resize(unfinishedCount);
    }
}

} // namespace

ScreenedGreedyCoder::ScreenedGreedyCoder(const RowSource& source, std::size_t atoms, const CodeStructure& structure)
    : Coder(source, atoms, structure), dictionary_(source) {}

void ScreenedGreedyCoder::prepareAtoms(const PaddedMatrix& atoms, Precision /*precision*/, const TaskContext& task) {
    dictionary_.setAtoms(atoms, {}, task);
}

void ScreenedGreedyCoder::codeRows(CodeBlock& block, const RoundedRows* /*rounded*/, CodingCriteria goal,
                                   const TaskContext& task) const {
    thread_local GreedyBuffers buffers;
    const std::size_t activeLimit = getActiveLimit().value_or(1);
    const std::vector<PursuitRound> rounds = planPursuitRounds(activeLimit, goal.mayStopShort);
    // Each code has a square matrix, which limits the rows that are coded together.
    const std::size_t groupSize =
        std::clamp<std::size_t>((1 << 21) / (activeLimit * activeLimit), 6, ResidualBlock::capacity);
    block.codes = {.width = getAtomCount(), .columns = {}, .values = {}};
    for (std::size_t first = 0; first < block.rows.size(); first += groupSize) {
        buffers.codes.resize(std::min(groupSize, block.rows.size() - first));
        buffers.residuals.load(dictionary_, std::span(block.rows).subspan(first, buffers.codes.size()));
        for (std::size_t i = 0; i < buffers.codes.size(); ++i)
            buffers.codes[i].reset(activeLimit, block.losses[first + i]);
        pursueInRounds(buffers, rounds, goal.lambda, task);
        for (std::size_t i = 0; i < buffers.codes.size(); ++i) {
            block.losses[first + i] = buffers.codes[i].getLoss(goal.lambda);
            buffers.codes[i].appendTo(block.codes);
        }
    }
}

} // namespace sparselens
