#include "core/factor/statistics.h"

#include "core/base/parallel.h"
#include "core/numeric/products.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace sparselens {

void CodedBlock::arrange(const CodeBlock& coded, const RoundedRows& rounded, const RowSource& source) {
    block = &coded;
    rows = &rounded;
    wordsByAtom = coded.codes.getTranspose();
    usedAtoms.resize(wordsByAtom.getRowCount());
    std::size_t used = 0;
    for (std::uint32_t atom = 0; atom < wordsByAtom.getRowCount(); ++atom) {
        usedAtoms[used] = atom;
        used += wordsByAtom.getRow(atom).size() > 0; // A branch here would be unpredictable.
    }
    usedAtoms.resize(used);
    // A vector pass over a whole code beats scattering its non-zeros, unless they are very few.
    isDense = coded.codes.computeSparsity() < 0.96 && source.getViewSets().size() == 1;
    if (!isDense)
        return;
    if (denseCodes.getRowCount() == 0)
        denseCodes = PaddedMatrix(CodeBlock::capacity, coded.codes.width);
    denseCodes.setZero();
    for (std::size_t i = 0; i < coded.rows.size(); ++i) {
        const SparseRow code = coded.codes.getRow(i);
        for (std::size_t k = 0; k < code.size(); ++k)
            denseCodes[i][code.columns[k]] = code.values[k];
    }
}

std::span<const std::uint32_t> CodedBlock::getUsedAtomsInRange(std::size_t first, std::size_t end) const {
    return {std::ranges::lower_bound(usedAtoms, first), std::ranges::lower_bound(usedAtoms, std::max(first, end))};
}

void CodedBlock::jitterWeights(float jitter, Random random) {
    std::array<float, CodeBlock::capacity> weights{};
    for (float& weight : weights)
        weight = std::exp(jitter * float(2 * random.drawUniform() - 1));
    for (std::size_t k = 0; k < wordsByAtom.values.size(); ++k)
        wordsByAtom.values[k] *= weights[wordsByAtom.columns[k]];
}

Statistics::Statistics(const RowSource& source, std::size_t atoms)
    : source_(source), codesByRows_(atoms, source.getWidth()) {
    for (std::size_t v = 0; v < (source.getViewSets().size() == 1 ? 1 : source.getViews().size()); ++v)
        codesByCodes_.emplace_back(atoms, atoms);
}

void Statistics::clear(float expected) {
    // The grid step is the ULP of this number, and sums are exact up to at least eight times the expected scale.
    rounder_ = expected > 0 ? std::ldexp(1.5F, std::ilogb(expected) + 3) : 0;
    forEachBlockInParallel(codesByRows_.getRowCount(), 64, [&](std::size_t begin, std::size_t end) {
        for (std::size_t atom = begin; atom < end; ++atom) {
            std::ranges::fill(codesByRows_.getRow(atom), 0.0F);
            for (PaddedMatrix& sums : codesByCodes_)
                std::ranges::fill(sums.getRow(atom), 0.0F);
        }
    });
}

void Statistics::addRows(std::span<const CodedBlock> blocks, std::size_t fraction, std::size_t fractions,
                         const TaskContext& task) {
    // This many columns of a block fit in the L1 cache.
    constexpr std::size_t panelWidth = 8 * floatsPerCacheLine;
    thread_local PaddedMatrix panel(CodeBlock::capacity, panelWidth);
    // Partitioning by columns is preferable, as each panel is then unpacked once.
    const bool sharesColumns = source_.getWidth() >= 2 * fractions * panelWidth;
    const std::size_t atoms = codesByRows_.getRowCount();
    const auto [firstAtom, endAtom] = sharesColumns
                                          ? std::pair(std::size_t(0), atoms)
                                          : std::pair(fraction * atoms / fractions, (fraction + 1) * atoms / fractions);
    std::size_t panels = 0;
    for (std::size_t v = 0; v < source_.getViews().size(); ++v) {
        const ViewColumns& view = source_.getViews()[v];
        for (std::size_t k = 0; k < view.width; k += panelWidth) {
            if (sharesColumns && panels++ % fractions != fraction)
                continue;
            task.throwIfCancelled();
            const std::size_t width = std::min(panelWidth, view.width - k);
            for (const CodedBlock& coded : blocks) {
                kernels::unpackPairs(coded.rows->getPairs(v).getView(0, k / 2),
                                     {coded.rows->getUnits(v), coded.block->rows.size()}, width, panel.getView(0));
                kernels::addSparseProduct(coded.wordsByAtom, coded.getUsedAtomsInRange(firstAtom, endAtom),
                                          panel.getView(0), width, codesByRows_.getView(0, view.first + k), rounder_);
            }
        }
    }
}

void Statistics::addCodes(const CodedBlock& coded, std::size_t fraction, std::size_t fractions) {
    const std::size_t atoms = codesByRows_.getRowCount();
    // Equal-area partitions of a triangle.
    const auto boundary = [&](std::size_t part) {
        return std::size_t(std::round(double(atoms) * std::sqrt(double(part) / double(fractions))));
    };
    const std::size_t first = boundary(fraction);
    const std::size_t end = boundary(fraction + 1);
    if (!coded.isDense)
        return addSparseCodes(coded, coded.getUsedAtomsInRange(first, end));
    constexpr std::size_t panelWidth = 5 * floatsPerCacheLine; // Narrow, so that little is summed above the diagonal.
    for (std::size_t k = 0; k < end; k += panelWidth) {
        kernels::addSparseProduct(coded.wordsByAtom, coded.getUsedAtomsInRange(std::max(first, k), end),
                                  coded.denseCodes.getView(0, k), std::min(panelWidth, end - k),
                                  codesByCodes_[0].getView(0, k), rounder_);
    }
}

void Statistics::addSparseCodes(const CodedBlock& coded, std::span<const std::uint32_t> atoms) {
    // The sums are scattered in memory. In a separate loop, the cache misses of the additions overlap.
    std::array<std::pair<float*, float>, 256> terms;
    std::size_t count = 0;
    const auto addTerms = [&, rounder = rounder_] {
        for (const auto& [sum, term] : std::span(terms).first(std::exchange(count, 0)))
            *sum += (term + rounder) - rounder;
    };
    for (const std::uint32_t atom : atoms) {
        const SparseRow words = coded.wordsByAtom.getRow(atom);
        for (std::size_t w = 0; w < words.size(); ++w) {
            const SparseRow code = coded.block->codes.getRow(words.columns[w]);
            const auto addTo = [&](float* sums) {
                for (std::size_t k = 0; k < code.size() && code.columns[k] <= atom; ++k) {
                    terms[count++] = {sums + code.columns[k], words.values[w] * code.values[k]};
                    if (count == terms.size())
                        addTerms();
                }
            };
            if (codesByCodes_.size() == 1) {
                addTo(codesByCodes_[0][atom]);
                continue;
            }
            for (const std::size_t view :
                 source_.getViewSets()[source_.getViewSet(coded.block->rows[words.columns[w]])])
                addTo(codesByCodes_[view][atom]);
        }
    }
    addTerms();
}

void Statistics::add(std::span<const CodedBlock> blocks, const TaskContext& task) {
    // Each task reads every block, so the task count is minimal. Each sum belongs to one task and is independent of
    // that count.
    const auto fractions = std::size_t(tbb::this_task_arena::max_concurrency());
    forEachBlockInParallel(fractions, 1, [&](std::size_t fraction, std::size_t) {
        addRows(blocks, fraction, fractions, task);
        for (const CodedBlock& coded : blocks) {
            task.throwIfCancelled();
            addCodes(coded, fraction, fractions);
        }
    });
}

void Statistics::finish(const Communicator& communicator) {
    const auto fraction = [&](PaddedMatrix& sums) {
        communicator.sum(std::span(sums[0], sums.getRowCount() * sums.getView(0).stride));
    };
    fraction(codesByRows_);
    for (PaddedMatrix& sums : codesByCodes_) {
        fraction(sums);
        forEachBlockInParallel(sums.getRowCount(), floatsPerCacheLine, [&](std::size_t begin, std::size_t end) {
            for (std::size_t column = begin + 1; column < sums.getRowCount(); ++column) {
                for (std::size_t row = begin; row < std::min(end, column); ++row)
                    sums[row][column] = sums[column][row];
            }
        });
    }
}

float Statistics::getScale() const {
    // No entry of A^T X exceeds its row's length, and A^T A is largest on its diagonal.
    std::vector<float> sizes;
    for (std::size_t atom = 0; atom < codesByRows_.getRowCount(); ++atom) {
        float size = std::sqrt(kernels::dot(codesByRows_[atom], codesByRows_[atom], source_.getWidth()));
        for (const PaddedMatrix& sums : codesByCodes_)
            size = std::max(size, sums[atom][atom]);
        if (size > 0 && std::isfinite(size))
            sizes.push_back(size);
    }
    std::ranges::sort(sizes);
    return sizes.empty() ? 0 : std::min(sizes.back(), 32 * sizes[sizes.size() / 2]);
}

bool Statistics::isUnused(std::size_t atom) const {
    return std::ranges::all_of(codesByCodes_, [atom](const PaddedMatrix& sums) { return sums[atom][atom] == 0; });
}

} // namespace sparselens
