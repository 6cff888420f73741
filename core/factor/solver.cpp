#include "core/factor/solver.h"

#include "core/base/index_lists.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/factor/dictionary.h"
#include "core/factor/duplicates.h"
#include "core/factor/gather.h"
#include "core/factor/reseeding.h"
#include "core/factor/screened_greedy_coder.h"
#include "core/factor/screened_lasso_coder.h"
#include "core/factor/tree_coding.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <array>

namespace sparselens {

Solver::Solver(const RowSource& source, SolverState state, const Communicator& communicator, const TaskContext& task)
    : source_(source), communicator_(communicator), task_(task), state_(std::move(state)) {
    const std::size_t atoms = state_.dictionary.getRowCount();
    if (atoms <= maxGramAtoms) {
        auto coder = std::make_unique<GramCoder>(source, atoms, state_.structure);
        gramCoder_ = coder.get();
        coder_ = std::move(coder);
    } else {
        if (state_.structure.activeLimit)
            coder_ = std::make_unique<ScreenedGreedyCoder>(source, atoms, state_.structure);
        else
            coder_ = std::make_unique<ScreenedLassoCoder>(source, atoms, state_.structure);
        residualUpdater_.emplace(source);
    }
    resizeRowBlock(source.getWidth() + state_.dictionary.getRowCount());
    // A single-process checkpoint has every block's codes.
    for (std::size_t b = 0; b < state_.blocks.size(); ++b) {
        if (!communicator.owns(b))
            state_.blocks[b].codes = {};
    }
    rounded_.resize(rowBlock_.size());
}

void Solver::resizeRowBlock(std::size_t floatsPerWord) {
    // Enough blocks per thread to balance the load, but few enough to stay in cache.
    const std::size_t blocksPerThread = !gramCoder_ ? 32 : std::clamp<std::size_t>(12288 / floatsPerWord, 2, 32);
    rowBlock_.resize(std::min(blocksPerThread * std::size_t(tbb::this_task_arena::max_concurrency()),
                              1 + source_.getRowCount() / CodeBlock::capacity));
}

void Solver::cacheRowsIfSmall() {
    const std::size_t bytes = source_.getRowCount() * source_.getWidth() * sizeof(std::int16_t);
    keepsRows_ = gramCoder_ && bytes < std::min<std::size_t>(96 << 20, getAvailableMemory() / 16);
    if (!keepsRows_)
        return;
    rounded_.resize(state_.blocks.size());
    resizeRowBlock(state_.dictionary.getRowCount());
}

const RoundedRows& Solver::getRoundedRows(const CodeBlock& block, std::size_t slot) {
    RoundedRows& rounded = rounded_[keepsRows_ ? std::size_t(&block - state_.blocks.data()) : slot];
    if (!rounded.isAllocated())
        rounded = RoundedRows(source_, CodeBlock::capacity);
    else if (keepsRows_)
        return rounded;
    rounded.read(block.rows, source_);
    return rounded;
}

void Solver::codeWith(const PaddedMatrix& dictionary, Precision precision) {
    if (std::exchange(coderDictionary_, &dictionary) != &dictionary)
        coder_->setDictionary(dictionary, precision, task_);
}

TracePoint Solver::codeBlocks(const Blocks& blocks, float lambda,
                              const std::function<void(std::size_t, std::size_t)>& code,
                              const std::function<void(std::size_t, std::size_t)>& afterRowBlock) {
    std::array<double, 3> sums{};
    auto& [loss, rows, nonZeros] = sums;
    for (std::size_t first = 0; first < blocks.size(); first += rowBlock_.size()) {
        const std::size_t size = std::min(rowBlock_.size(), blocks.size() - first);
        forEachBlockInParallel(size, 1, [&](std::size_t slot, std::size_t) { code(slot, first + slot); });
        for (const CodeBlock* block : std::span(blocks).subspan(first, size)) {
            loss = std::accumulate(block->losses.begin(), block->losses.end(), loss);
            rows += double(block->rows.size());
            nonZeros += double(block->codes.values.size());
        }
        if (afterRowBlock)
            afterRowBlock(size, first + size);
    }
    communicator_.sum(std::span<double>(sums));
    state_.rowsCoded += std::size_t(rows);
    return {double(state_.rowsCoded) / double(source_.getRowCount()), loss / rows,
            1 - nonZeros / (rows * double(state_.dictionary.getRowCount())), lambda};
}

TracePoint Solver::codeBatch(const Batch& batch) {
    batch_.clear();
    Blocks own;
    for (std::size_t b = 0; b < batch.blocks; ++b) {
        batch_.push_back(std::exchange(state_.nextBlock, (state_.nextBlock + 1) % state_.blocks.size()));
        if (communicator_.owns(batch_.back()))
            own.push_back(&state_.blocks[batch_.back()]);
    }
    batchLambda_ = batch.goal.lambda;
    codeWith(state_.lookAhead, coder_->choosePrecision(batch.goal));
    if (gramCoder_)
        return codeBatchWithStatistics(batch, own);
    return codeBlocks(own, batch.goal.lambda,
                      [&](std::size_t, std::size_t b) { coder_->codeBlock(*own[b], nullptr, batch.goal, task_); }, {});
}

TracePoint Solver::codeBatchWithStatistics(const Batch& batch, const Blocks& own) {
    if (!statistics_)
        statistics_.emplace(source_, state_.dictionary.getRowCount());
    statistics_->clear(state_.scalePerBlock * float(batch.blocks));
    const TracePoint point = codeBlocks(
        own, batch.goal.lambda,
        [&](std::size_t slot, std::size_t b) {
            const RoundedRows& rows = getRoundedRows(*own[b], slot);
            coder_->codeBlock(*own[b], &rows, batch.goal, task_);
            rowBlock_[slot].arrange(*own[b], rows, source_);
            if (batch.jitter > 0)
                rowBlock_[slot].jitterWeights(batch.jitter, Random(state_.iterations, own[b]->rows.front()));
        },
        [&](std::size_t filled, std::size_t) { statistics_->add(std::span(rowBlock_).first(filled), task_); });
    statistics_->finish(communicator_);
    state_.scalePerBlock = statistics_->getScale() / float(batch.blocks);
    return point;
}

std::pair<std::vector<std::uint32_t>, SparseMatrix> Solver::gatherBatch() const {
    std::vector<std::uint32_t> rows;
    SparseMatrix codes{.width = state_.dictionary.getRowCount(), .columns = {}, .values = {}};
    for (const std::size_t b : batch_) {
        const CodeBlock& block = state_.blocks[b];
        rows.append_range(block.rows);
        for (std::size_t i = 0; i < block.rows.size(); ++i)
            codes.appendRow(communicator_.owns(b) ? block.codes.getRow(i) : SparseRow{});
    }
    return {std::move(rows), gatherRows(std::move(codes), communicator_, Receivers::All)};
}

void Solver::updateDictionary(const Update& update) {
    std::swap(update_, state_.lookAhead);
    if (residualUpdater_) {
        const auto [rows, codes] = gatherBatch();
        residualUpdater_->improveDictionary(update_, rows, codes, update.damping, update.usageDecay, state_.usage,
                                            task_);
    } else {
        improveDictionary(update_, *statistics_, source_, update.sweeps, update.damping, task_);
    }
    if (state_.structure.activeLimit)
        normalizeAtoms(update_, source_);
    // The look-ahead overwrites the previous update, which is no longer needed.
    blend(state_.lastUpdate, update_, 1 + update.momentum, source_);
    std::swap(state_.lookAhead, state_.lastUpdate);
    std::swap(state_.lastUpdate, update_);
    blend(state_.dictionary, state_.lastUpdate, update.fractionOfAverage, source_);
    if (update.reseeds)
        reseed();
    for (const std::size_t b : state_.keepsCodes ? std::span<std::size_t>() : batch_)
        state_.blocks[b] = {std::move(state_.blocks[b].rows), {}, {}};
    coderDictionary_ = nullptr;
    ++state_.iterations;
}

void Solver::reseed() {
    std::vector<const CodeBlock*> blocks;
    for (const std::size_t b : batch_)
        blocks.push_back(&state_.blocks[b]);
    const CodedBatch batch{source_, communicator_, state_.lastUpdate, blocks, batchLambda_};
    // Redundant atoms are rare, and expensive to detect.
    const bool isThorough = state_.iterations % 8 == 0;
    for (const auto [atom, row] : gramCoder_
                                      ? findReseedings(batch, *gramCoder_, *statistics_, isThorough)
                                      : findReseedings(batch, findIdleAtoms(batch, state_.usage, isThorough, task_))) {
        if (!gramCoder_)
            state_.usage[atom] = {};
        for (PaddedMatrix* dictionary : {&state_.lastUpdate, &state_.lookAhead, &state_.dictionary}) {
            seedAtom((*dictionary)[atom], source_, row);
            blendWithParentAtom(*dictionary, atom, coder_->getForest(), source_);
        }
    }
}

TracePoint Solver::probe(CodingCriteria goal) {
    Blocks own;
    for (std::size_t slot = 0; slot < state_.sample.size(); ++slot) {
        const std::size_t origin = state_.getSampleOrigin(slot);
        if (!communicator_.owns(origin))
            continue;
        own.push_back(&state_.sample[slot]);
        if (own.back()->codes.getRowCount() == 0)
            own.back()->codes = state_.blocks[origin].codes;
    }
    codeWith(state_.dictionary, Precision::Full);
    return codeBlocks(own, goal.lambda,
                      [&](std::size_t, std::size_t b) { coder_->codeBlock(*own[b], nullptr, goal, task_); }, {});
}

void Solver::removeDuplicateAtoms() {
    zeroDuplicateAtoms(state_.dictionary, source_, task_);
    coderDictionary_ = nullptr;
}

TracePoint Solver::codeExactly(float lambda) {
    codeWith(state_.dictionary, Precision::Full);
    // Within 0.001 both in absolute terms and relative to lambda, with a margin for rounding.
    const CodingCriteria goal{lambda, 5e-4F / std::max(float(source_.getScale().toUserLambda(lambda)), 5.0F / 9)};
    // Without warm-start codes, the words can be coded in source order, directly into the result.
    std::vector<CodeBlock> ordered =
        state_.keepsCodes ? std::vector<CodeBlock>() : getBlocks(makeIndexRange(source_.getRowCount()));
    std::vector<CodeBlock>& all = state_.keepsCodes ? state_.blocks : ordered;
    Blocks own;
    for (std::size_t b = communicator_.getRank(); b < all.size(); b += communicator_.size())
        own.push_back(&all[b]);
    exactCodes_ = {state_.dictionary.getRowCount(), {0}, {}, {}};
    exactCodes_.offsets.reserve(state_.keepsCodes ? 0 : source_.getRowCount() + 1);
    const auto code = [&](std::size_t, std::size_t b) { coder_->codeBlock(*own[b], nullptr, goal, task_); };
    return codeBlocks(own, lambda, code, [&](std::size_t filled, std::size_t done) {
        for (std::size_t b = done - filled; !state_.keepsCodes && b < done; ++b)
            moveCodes(*own[b], exactCodes_,
                      (exactCodes_.values.size() + own[b]->codes.values.size()) * own.size() / (b + 1));
        task_.report("Coding every word", double(done) / double(own.size()));
    });
}

std::pair<std::vector<std::size_t>, SparseMatrix> Solver::copyRecentCodes(std::size_t maxRowCount) const {
    std::vector<std::size_t> rows;
    SparseMatrix codes{.width = state_.dictionary.getRowCount(), .columns = {}, .values = {}};
    const std::size_t blockCount = state_.blocks.size();
    for (std::size_t age = 1; age <= blockCount && rows.size() < maxRowCount; ++age) {
        const CodeBlock& block = state_.blocks[(state_.nextBlock + blockCount - age) % blockCount];
        for (std::size_t i = 0; i < block.codes.getRowCount(); ++i) {
            rows.push_back(block.rows[i]);
            codes.appendRow(block.codes.getRow(i));
        }
    }
    return {std::move(rows), std::move(codes)};
}

SparseMatrix Solver::takeCodes() {
    if (state_.keepsCodes)
        exactCodes_ = collectBlockCodes(state_.blocks, source_.getRowCount(), state_.dictionary.getRowCount());
    exactCodes_.offsets.resize(source_.getRowCount() + 1, exactCodes_.values.size());
    return gatherRows(std::move(exactCodes_), communicator_, Receivers::Root);
}

} // namespace sparselens
