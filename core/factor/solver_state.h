#pragma once

#include "core/factor/coder.h"
#include "core/factor/residual_update.h"

namespace sparselens {

/// The complete learnt state of a fit. It is a value type, so a fit can be checkpointed and resumed.
struct SolverState {
    PaddedMatrix lastUpdate; ///< The dictionary after the last batch.
    PaddedMatrix lookAhead;  ///< The last update, extrapolated. The next batch is coded with it.
    /// The average of recent updates, which cancels their noise. This is the fit's result.
    PaddedMatrix dictionary;
    std::vector<CodeBlock> blocks; ///< All words, in the order in which batches take them.
    CodeStructure structure;
    /// Whether blocks keep their codes as warm starts. If a fit rarely revisits a word, they would only waste memory.
    bool keepsCodes = false;
    std::vector<CodeBlock> sample = {}; ///< For probe().
    std::size_t nextBlock = 0;
    std::size_t iterations = 0;
    std::size_t rowsCoded = 0;
    float scalePerBlock = 0;           ///< Of the last batch's statistics.
    std::vector<AtomUsage> usage = {}; ///< Only for more than maxGramAtoms atoms.

    /// Spread evenly over the word order, so that a constant fraction of the sample was in a recent batch.
    [[nodiscard]] std::size_t getSampleOrigin(std::size_t slot) const { return slot * blocks.size() / sample.size(); }
};

std::vector<CodeBlock> getBlocks(const std::vector<std::uint32_t>& order);

/// Shuffles the words and initialises each atom from one of them, unless `warmStart` supplies it.
SolverState createInitialState(const RowSource& source, const FitOptions& options, const Model* warmStart,
                               bool keepsCodes);
/// For coding words under a dictionary that is already learnt.
SolverState createStateFromDictionary(const RowSource& source, const Model& model);

} // namespace sparselens
