#include "core/factor/solver_state.h"

#include "core/base/random.h"
#include "core/factor/dictionary.h"
#include "core/factor/tree_coding.h"

#include <algorithm>

namespace sparselens {
namespace {

/// About 2,000 words: enough to detect a change of a few hundredths of a percent in their objective.
constexpr std::size_t sampleBlocks = 20;

} // namespace

std::vector<CodeBlock> getBlocks(const std::vector<std::uint32_t>& order) {
    std::vector<CodeBlock> blocks((order.size() + CodeBlock::capacity - 1) / CodeBlock::capacity);
    for (std::size_t i = 0; i < order.size(); ++i)
        blocks[i / CodeBlock::capacity].rows.push_back(order[i]);
    return blocks;
}

SolverState createInitialState(const RowSource& source, const FitOptions& options, const Model* warmStart,
                               bool keepsCodes) {
    const std::size_t atoms = options.dimensions;
    const std::vector<std::uint32_t> order = Random(options.seed).drawPermutation(source.getRowCount());
    PaddedMatrix dictionary(atoms, source.getWidth());
    // Seeds come from the end of the order: a word in the first batch would remain the only user of its atom.
    std::size_t seeded = 0;
    for (auto row = order.rbegin(); row != order.rend() && seeded < atoms; ++row) {
        if (source.getEnergy(*row) > 0)
            seedAtom(dictionary[seeded++], source, *row);
    }
    const Forest forest(options.tree, atoms);
    for (std::size_t atom = 0; atom < atoms; ++atom)
        blendWithParentAtom(dictionary, atom, forest, source);
    const PaddedMatrix warmDictionary = warmStart ? addViewPadding(warmStart->dictionary, source) : PaddedMatrix();
    for (std::size_t atom = 0; atom < std::min(atoms, warmDictionary.getRowCount()); ++atom)
        std::ranges::copy(warmDictionary.getRow(atom), dictionary[atom]);

    SolverState state{dictionary, dictionary, dictionary, getBlocks(order), {options.tree, options.active}, keepsCodes};
    state.usage.resize(atoms > maxGramAtoms ? atoms : 0);
    state.scalePerBlock = float(CodeBlock::capacity * source.getMeanEnergy()) /
                          std::ranges::min(source.getViews(), {}, &ViewColumns::weight).weight;
    state.sample.resize(std::min(sampleBlocks, state.blocks.size()));
    for (std::size_t slot = 0; slot < state.sample.size(); ++slot)
        state.sample[slot].rows = state.blocks[state.getSampleOrigin(slot)].rows;
    return state;
}

SolverState createStateFromDictionary(const RowSource& source, const Model& model) {
    PaddedMatrix atoms = addViewPadding(model.dictionary, source);
    // A view that no row has must not count toward an atom's norm.
    for (std::size_t v = 0; source.getViewSets().size() == 1 && v < source.getViews().size(); ++v) {
        for (std::size_t j = 0; !source.hasView(0, v) && j < atoms.getRowCount(); ++j)
            std::fill_n(atoms[j] + source.getViews()[v].first, source.getViews()[v].width, 0.0F);
    }
    CodeStructure structure{model.options.tree};
    if (const auto* limit = std::get_if<ActiveLimit>(&model.coding))
        structure.activeLimit = limit->count;
    return {{}, {}, std::move(atoms), {}, structure};
}

} // namespace sparselens
