#include "core/factor/reseeding.h"

#include "core/factor/dictionary.h"
#include "core/numeric/products.h"
#include "core/numeric/similar_rows.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sparselens {
namespace {

/// The number of worst-fitted words that represent the dictionary's residual.
constexpr std::size_t sampleRowCount = 128;

struct NeedyWord {
    float gain; ///< The gain from a dedicated atom.
    std::uint32_t row;
    const CodeBlock* block;
    std::size_t slot;
};

/// A word's loss reduction from a new atom that has this correlation with its residual.
float computeGain(float correlation, const CodedBatch& batch) {
    const float excess = std::max(correlation - batch.lambda, 0.0F);
    return excess * excess / (2 * batch.source.getTotalWeight());
}

/// At most `count`, by descending potential gain.
std::vector<NeedyWord> findNeediestWords(const CodedBatch& batch, std::size_t count) {
    std::vector<float> gains;
    for (const CodeBlock* block : batch.blocks) {
        const std::size_t end = gains.size() + block->rows.size();
        for (std::size_t i = 0; i < block->codes.getRowCount(); ++i) {
            const float maxGain = computeGain(batch.source.getReach(block->rows[i]), batch);
            const float gain = block->losses[i] - batch.source.getEnergy(block->rows[i]) + maxGain;
            const bool isWorthIt =
                gain > 1e-3F * block->losses[i] || (maxGain > 0 && block->codes.getRow(i).size() == 0);
            gains.push_back(isWorthIt ? gain : NAN);
        }
        gains.resize(end);
    }
    batch.communicator.sum(std::span(gains));

    std::vector<NeedyWord> words;
    auto gain = gains.begin();
    for (const CodeBlock* block : batch.blocks) {
        for (std::size_t i = 0; i < block->rows.size(); ++i, ++gain) {
            if (!std::isnan(*gain))
                words.push_back({*gain, block->rows[i], block, i});
        }
    }
    count = std::min(count, words.size());
    std::ranges::partial_sort(words, words.begin() + std::ptrdiff_t(count), std::greater(),
                              [](const NeedyWord& word) { return std::pair(word.gain, word.row); });
    words.resize(count);
    return words;
}

/// Entry (w, i) is the gain of word i if word w became an atom. A word's own gain is excluded.
Matrix computeMutualGains(const CodedBatch& batch, std::span<const NeedyWord> words) {
    const RowSource& source = batch.source;
    PaddedMatrix residuals(words.size(), source.getWidth());
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (const CodeBlock& block = *words[i].block; block.codes.getRowCount() > 0) {
            source.read(words[i].row, residuals[i]);
            kernels::addRows(block.codes.getRow(words[i].slot), -1, batch.dictionary.getView(0), source.getWidth(),
                             residuals[i]);
        }
    }
    batch.communicator.sum(std::span(residuals[0], words.size() * residuals.getView(0).stride));

    PaddedMatrix atoms(source.getWidth(), words.size());
    PaddedMatrix atom(1, source.getWidth());
    for (std::size_t w = 0; w < words.size(); ++w) {
        seedAtom(atom[0], source, words[w].row);
        for (const ViewColumns& view : source.getViews()) {
            for (std::size_t k = view.first; k < view.first + view.width; ++k)
                atoms[k][w] = view.weight * atom[0][k];
        }
    }
    PaddedMatrix correlations(words.size(), words.size());
    kernels::multiply({words.size(), source.getWidth(), words.size()}, residuals.getView(0), atoms.getView(0),
                      correlations.getView(0), kernels::Write::Replace);
    Matrix gains(words.size(), words.size());
    for (std::size_t w = 0; w < words.size(); ++w) {
        for (std::size_t i = 0; i < words.size(); ++i)
            gains(w, i) = i == w ? 0 : computeGain(correlations[i][w], batch);
    }
    return gains;
}

struct SpareAtom {
    float cost; ///< The cost of reassigning its words to the most similar atom.
    std::size_t atom;
    std::size_t replacement;
};

/// By ascending cost.
std::vector<SpareAtom> findSpareAtoms(const PaddedMatrix& gram, const Statistics& statistics) {
    std::vector<SpareAtom> spare;
    std::vector<float> others(gram.getRowCount());
    for (std::size_t j = 0; j < gram.getRowCount(); ++j) {
        std::ranges::copy(gram.getRow(j), others.begin());
        others[j] = 0;
        float nearest = 0;
        for (const float product : others)
            nearest = std::max(nearest, product);
        const std::size_t replacement = std::ranges::find(others, nearest) - others.begin();
        const float orthogonalEnergy =
            gram[j][j] - nearest * nearest / std::max(gram[replacement][replacement], 1e-20F);
        // Twice the increase in half the squared error, so that only clear gains exceed the cost.
        spare.push_back({statistics.getCodesByCodes(0)[j][j] * std::max(orthogonalEnergy, 0.0F), j, replacement});
    }
    std::ranges::stable_sort(spare, {}, &SpareAtom::cost);
    return spare;
}

void addTrades(const CodedBatch& batch, std::span<const NeedyWord> words, std::span<const SpareAtom> spareAtoms,
               std::vector<Reseeding>& selected) {
    std::vector<bool> isSettled(batch.dictionary.getRowCount());
    for (const Reseeding& reseeding : selected)
        isSettled[reseeding.atom] = true;
    Matrix gains = computeMutualGains(batch, words);
    std::vector<float> totals(words.size());
    for (const SpareAtom& spare : spareAtoms) {
        if (isSettled[spare.atom] || isSettled[spare.replacement])
            continue;
        for (std::size_t w = 0; w < words.size(); ++w)
            totals[w] = std::accumulate(gains.getRow(w).begin(), gains.getRow(w).end(), 0.0F);
        const std::size_t best = std::ranges::max_element(totals) - totals.begin();
        if (totals[best] <= spare.cost)
            return;
        selected.push_back({spare.atom, words[best].row});
        isSettled[spare.atom] = isSettled[spare.replacement] = true;
        // No gain counts twice.
        const std::vector<float> taken(gains.getRow(best).begin(), gains.getRow(best).end());
        for (std::size_t w = 0; w < words.size(); ++w) {
            for (std::size_t i = 0; i < words.size(); ++i)
                gains(w, i) = i == best ? 0 : std::max(gains(w, i) - taken[i], 0.0F);
        }
    }
}

std::vector<Reseeding> assignWords(std::span<const std::size_t> atoms, std::span<const NeedyWord> words) {
    std::vector<Reseeding> selected;
    for (std::size_t k = 0; k < std::min(atoms.size(), words.size()); ++k)
        selected.push_back({atoms[k], words[k].row});
    return selected;
}

} // namespace

std::vector<std::size_t> findIdleAtoms(const CodedBatch& batch, std::span<const AtomUsage> usage, bool isThorough,
                                       const TaskContext& task) {
    constexpr float minParallelCosine = 0.995F;
    const std::size_t maxIdleRows = std::min(batch.source.getRowCount(), 4 * usage.size());
    std::vector<bool> isIdle(usage.size());
    for (std::size_t atom = 0; atom < usage.size(); ++atom)
        isIdle[atom] = usage[atom].idleRows >= maxIdleRows;
    for (const SimilarRows& pair :
         isThorough ? findSimilarRows(batch.dictionary, minParallelCosine, task) : std::vector<SimilarRows>()) {
        if (!isIdle[pair.first] && !isIdle[pair.second])
            isIdle[usage[pair.first].curvature < usage[pair.second].curvature ? pair.first : pair.second] = true;
    }
    std::vector<std::size_t> idle = makeIndexRange<std::size_t>(usage.size());
    std::erase_if(idle, [&](std::size_t atom) { return !isIdle[atom]; });
    return idle;
}

std::vector<Reseeding> findReseedings(const CodedBatch& batch, std::span<const std::size_t> unused) {
    return unused.empty() ? std::vector<Reseeding>() : assignWords(unused, findNeediestWords(batch, unused.size()));
}

std::vector<Reseeding> findReseedings(const CodedBatch& batch, const GramCoder& coder, const Statistics& statistics,
                                      bool isThorough) {
    std::vector<std::size_t> unused;
    for (std::size_t atom = 0; atom < batch.dictionary.getRowCount(); ++atom) {
        if (statistics.isUnused(atom) || (isThorough && coder.repeatsEarlierAtom(atom)))
            unused.push_back(atom);
    }
    const bool allowsSwaps = isThorough && coder.getForest().isFlat() && batch.source.getViewSets().size() == 1;
    if (unused.empty() && !allowsSwaps)
        return {};
    const std::vector<NeedyWord> words = findNeediestWords(batch, unused.size() + (allowsSwaps ? sampleRowCount : 0));
    std::vector<Reseeding> selected = assignWords(unused, words);
    if (allowsSwaps && words.size() > selected.size())
        addTrades(batch, std::span(words).subspan(selected.size()), findSpareAtoms(coder.getGram(), statistics),
                  selected);
    return selected;
}

} // namespace sparselens
