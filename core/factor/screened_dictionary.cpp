#include "core/factor/screened_dictionary.h"

#include "core/base/parallel.h"
#include "core/numeric/products.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sparselens {
namespace {

/// Multiplies the views in `viewSet` by their weight, or by its square root, and zeroes the others. Returns the squared
/// norm of `out`.
float applyViewWeights(const float* row, const RowSource& source, std::size_t viewSet, bool takesRoot, float* out) {
    float square = 0;
    for (std::size_t v = 0; v < source.getViews().size(); ++v) {
        const auto [first, width, weight] = source.getViews()[v];
        const float factor = !source.hasView(viewSet, v) ? 0 : takesRoot ? std::sqrt(weight) : weight;
        square += kernels::mix(factor, row + first, 0, row + first, width, out + first);
    }
    return square;
}

} // namespace

void ScreenedDictionary::setAtoms(const PaddedMatrix& atoms, std::span<const float> divisors, const TaskContext& task) {
    constexpr std::size_t atomsPerTask = 128;
    atoms_ = &atoms;
    const std::size_t count = atoms.getRowCount();
    const std::size_t width = source_.getWidth();
    std::vector<float> norms(count);
    std::vector<float> weightedNorms(count);
    forEachBlockInParallel(count, atomsPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t j = begin; j < end; ++j) {
            for (const ViewColumns& view : source_.getViews()) {
                const float square =
                    kernels::dot(atoms[j] + view.first, atoms[j] + view.first, getPaddedLength(view.width));
                norms[j] += square;
                weightedNorms[j] += view.weight * square;
            }
            norms[j] = std::sqrt(norms[j]);
            weightedNorms[j] = std::sqrt(weightedNorms[j]);
        }
    });
    unit_ = std::max(std::ranges::max(weightedNorms), 1e-10F) / kernels::maxRoundedNorm;

    std::vector<float> factors(count);
    float longest = 1e-10F;
    for (std::size_t j = 0; j < count; ++j) {
        factors[j] = 1 / std::max(divisors.empty() ? weightedNorms[j] : divisors[j], 1e-10F);
        longest = std::max(longest, factors[j] * norms[j]);
    }
    for (float& factor : factors)
        factor /= longest;
    screen_.setTargets(atoms, factors);

    if (pairs_.empty()) {
        for (std::size_t set = 0; set < source_.getViewSets().size(); ++set)
            pairs_.emplace_back(count, kernels::getPackedPairCount(width));
        squares_ = Matrix(pairs_.size(), count);
    }
    forEachBlockInParallel(count, atomsPerTask, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        PaddedMatrix weighted(1, width);
        for (std::size_t set = 0; set < pairs_.size(); ++set) {
            for (std::size_t j = begin; j < end; ++j) {
                applyViewWeights(atoms[j], source_, set, true, weighted[0]);
                kernels::roundToPairs(weighted[0], width, 1 / unit_, pairs_[set][j]);
                // From the rounded values, so that every small Gram matrix is positive semidefinite.
                const std::array<const float*, 1> atom{pairs_[set][j]};
                std::array<float, 4> square{};
                kernels::dotRounded(atom, atom, pairs_[set].getColumnCount(), unit_ * unit_, {square.data(), 0});
                squares_(set, j) = square[0];
            }
        }
    });
}

void ResidualBlock::load(const ScreenedDictionary& dictionary, IndexSpan rows) {
    dictionary_ = &dictionary;
    rows_ = rows;
    const RowSource& source = dictionary.source_;
    if (values_.getColumnCount() != source.getWidth()) {
        values_ = residuals_ = PaddedMatrix(capacity, source.getWidth());
        residualPairs_ = PaddedMatrix(capacity, kernels::getPackedPairCount(source.getWidth()));
        weighted_ = PaddedMatrix(1, source.getWidth());
    } else if (source.getViews().size() > 1) {
        values_.setZero(); // Another source may have had values in this one's padding.
    }
    isInCode_.resize(dictionary.atoms_->getRowCount());
    source.prefetch(rows);
    for (std::size_t i = 0; i < rows.size(); ++i)
        source.read(rows[i], values_[i]);
}

float ResidualBlock::setResidual(std::size_t slot, std::size_t index, const UnorderedCode& code) {
    const RowSource& source = dictionary_->source_;
    const std::size_t width = source.getWidth();
    const std::size_t set = viewSets_[slot] = source.getViewSet(rows_[index]);
    float* residual = residuals_[slot];
    std::copy_n(values_[index], getPaddedLength(width), residual);
    source.subtractReconstruction({code.atoms, code.values}, *dictionary_->atoms_, set, residual);

    const float square = applyViewWeights(residual, source, set, true, weighted_[0]);
    residualUnits_[slot] = std::sqrt(std::max(square, 1e-30F)) / kernels::maxRoundedNorm;
    kernels::roundToPairs(weighted_[0], width, 1 / residualUnits_[slot], residualPairs_[slot]);
    if (source.getViews().size() > 1)
        applyViewWeights(residual, source, set, false, weighted_[0]);
    queries_.set(slot, weighted_[0], dictionary_->screen_);
    return square / 2;
}

void ResidualBlock::screen(std::size_t slotCount, std::size_t maxCount) {
    // A candidate is then lost to a better one in its bucket with a probability of at most 1/12.
    constexpr std::size_t bucketsPerCandidate = 12;
    queries_.run(slotCount, bucketsPerCandidate * maxCount, dictionary_->screen_);
}

IndexSpan ResidualBlock::findCandidates(std::size_t slot, std::size_t count, const UnorderedCode& code) {
    const IndexSpan screened = queries_.selectTargets(slot, count, dictionary_->screen_);
    candidates_.assign(screened.begin(), screened.end());
    for (const std::uint32_t atom : code.atoms)
        isInCode_[atom] = 1;
    std::erase_if(candidates_, [this](std::uint32_t atom) { return isInCode_[atom] != 0; });
    for (const std::uint32_t atom : code.atoms)
        isInCode_[atom] = 0;
    return candidates_;
}

void ResidualBlock::setPool(std::size_t slot, IndexSpan atoms) {
    poolSlot_ = slot;
    pool_.resize(atoms.size());
    poolSquares_.resize(atoms.size());
    for (std::size_t k = 0; k < atoms.size(); ++k) {
        pool_[k] = dictionary_->pairs_[viewSets_[slot]][atoms[k]];
        poolSquares_[k] = dictionary_->squares_(viewSets_[slot], atoms[k]);
    }
}

void ResidualBlock::reserveProducts(std::size_t rowCount) {
    if (products_.getRowCount() < rowCount || products_.getColumnCount() < pool_.size()) {
        products_ = PaddedMatrix(std::max(products_.getRowCount(), getPaddedLength(rowCount)),
                                 std::max(products_.getColumnCount(), getPaddedLength(pool_.size())));
    }
}

Strided<const float> ResidualBlock::correlatePool(IndexSpan atoms) {
    reserveProducts(1 + atoms.size());
    factors_.assign(1, residualPairs_[poolSlot_]);
    for (const std::uint32_t atom : atoms)
        factors_.push_back(dictionary_->pairs_[viewSets_[poolSlot_]][atom]);
    const float unit = dictionary_->unit_;
    kernels::dotRounded(factors_, pool_, residualPairs_.getColumnCount(), unit * unit, products_.getView(0));
    std::fill(products_[0] + pool_.size(), products_[0] + getPaddedLength(pool_.size()), 0.0F);
    kernels::mix(residualUnits_[poolSlot_] / unit, products_[0], 0, products_[0], pool_.size(), products_[0]);
    return std::as_const(products_).getView(0);
}

void ResidualBlock::multiplyPool(std::size_t index, float* products) const {
    const float unit = dictionary_->unit_;
    kernels::dotRounded(std::span(pool_).subspan(index, 1), pool_, residualPairs_.getColumnCount(), unit * unit,
                        {products, 0});
}

Strided<const float> ResidualBlock::computePoolGram() {
    const std::size_t size = pool_.size();
    const float unit = dictionary_->unit_;
    reserveProducts(size);
    constexpr std::size_t panelWidth = 4;
    for (std::size_t j = 0; j < size; j += panelWidth) {
        const auto remaining = std::span(pool_).subspan(j);
        kernels::dotRounded(remaining, remaining.first(std::min(panelWidth, size - j)), residualPairs_.getColumnCount(),
                            unit * unit, products_.getView(j, j));
    }
    for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t j = i + 1; j < size; ++j)
            products_[i][j] = products_[j][i];
        std::fill(products_[i] + size, products_[i] + getPaddedLength(size), 0.0F);
    }
    return std::as_const(products_).getView(0);
}

} // namespace sparselens
