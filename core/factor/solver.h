#pragma once

#include "core/factor/gram_coder.h"
#include "core/factor/solver_state.h"
#include "core/factor/statistics.h"

namespace sparselens {

struct Batch {
    std::size_t blocks;
    CodingCriteria goal;
    float jitter = 0; ///< Each word's weight is drawn between exp(-jitter) and exp(jitter).
};

struct Update {
    std::size_t sweeps;
    float damping; ///< See improveDictionary().
    float momentum;
    bool reseeds;                ///< Whether rarely used atoms are reinitialised from the worst-fitted words.
    float fractionOfAverage = 1; ///< The weight of this update in the averaged dictionary.
    float usageDecay = 0;        ///< See ResidualUpdater, which always makes one sweep.
};

/// Alternates between coding and dictionary updates, with parameters from the Schedule. In a distributed fit, each
/// process codes its own blocks, and all apply the same update from the summed statistics or the gathered codes.
class Solver {
public:
    Solver(const RowSource& source, SolverState state, const Communicator& communicator, const TaskContext& task);

    /// Caches the rounded rows if memory is ample, to avoid reading and rounding them in every pass. Results are
    /// unchanged.
    void cacheRowsIfSmall();

    /// Codes the next batch and gathers its statistics. The objective is that of the batch.
    TracePoint codeBatch(const Batch& batch);
    /// Updates the dictionary from the last batch.
    void updateDictionary(const Update& update);
    /// Codes a fixed sample of words under the averaged dictionary, without changing the learnt state.
    TracePoint probe(CodingCriteria goal);
    /// Applies zeroDuplicateAtoms() to the averaged dictionary. Call it once the dictionary is learnt.
    void removeDuplicateAtoms();
    /// Solves every word's code under the averaged dictionary, until the KKT conditions hold or the pursuit ends.
    TracePoint codeExactly(float lambda);

    [[nodiscard]] const SolverState& getState() const { return state_; }
    /// Up to about `maxRowCount` of the rows that this process has coded last, and their codes. Call it after
    /// codeBatch().
    [[nodiscard]] std::pair<std::vector<std::size_t>, SparseMatrix> copyRecentCodes(std::size_t maxRowCount) const;
    /// The codes in the source's order. Call it once, after codeExactly().
    SparseMatrix takeCodes();

private:
    using Blocks = std::vector<CodeBlock*>;

    void resizeRowBlock(std::size_t floatsPerWord);
    void codeWith(const PaddedMatrix& dictionary, Precision precision);
    /// Calls `code` in parallel with a block's index in the row block and in `blocks`, and `afterRowBlock` with the
    /// number of slots filled and of blocks done.
    TracePoint codeBlocks(const Blocks& blocks, float lambda, const std::function<void(std::size_t, std::size_t)>& code,
                          const std::function<void(std::size_t, std::size_t)>& afterRowBlock);
    const RoundedRows& getRoundedRows(const CodeBlock& block, std::size_t slot);
    TracePoint codeBatchWithStatistics(const Batch& batch, const Blocks& own);
    /// The rows of the last batch, and their codes from all processes.
    [[nodiscard]] std::pair<std::vector<std::uint32_t>, SparseMatrix> gatherBatch() const;
    void reseed();

    const RowSource& source_;
    const Communicator& communicator_;
    const TaskContext& task_;
    SolverState state_;
    std::unique_ptr<Coder> coder_;
    const GramCoder* gramCoder_ = nullptr;           ///< The same object, for up to maxGramAtoms atoms.
    std::optional<ResidualUpdater> residualUpdater_; ///< Replaces statistics_ for more atoms.
    const PaddedMatrix* coderDictionary_ = nullptr;
    std::optional<Statistics> statistics_;
    std::vector<CodedBlock> rowBlock_; ///< The blocks whose statistics are added together.
    bool keepsRows_ = false;
    std::vector<RoundedRows> rounded_; ///< One per block if rows are cached, else one per slot of rowBlock_.
    std::vector<std::size_t> batch_;   ///< The blocks of all processes.
    float batchLambda_ = 0;
    SparseMatrix exactCodes_; ///< Unless the blocks keep their codes.
    PaddedMatrix update_;
};

} // namespace sparselens
