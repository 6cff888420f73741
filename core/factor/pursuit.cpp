#include "core/factor/pursuit.h"

#include "core/numeric/products.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace sparselens {
namespace {

/// The squared sine of the angle below which an atom counts as lying in the span of the selected ones.
constexpr float minSquaredSine = 2e-4F;
/// A smaller decrease of the squared error, relative to the energy, is rounding error.
constexpr float minRelativeGain = 1e-7F;

/// Copies `count` values, and zeroes the rest of their last cache line.
void copyWithPadding(const float* values, std::size_t count, float* out) {
    std::fill(std::copy_n(values, count, out), out + getPaddedLength(count), 0.0F);
}

} // namespace

void GreedyCode::reset(std::size_t capacity, float rowEnergy) {
    atoms.clear();
    values.clear();
    if (basis.getRowCount() != capacity)
        basis = PaddedMatrix(capacity, capacity);
    gain = 0;
    energy = rowEnergy;
}

float GreedyCode::getLoss(float lambda) const {
    return float(std::max(energy - gain / 2 - lambda * std::reduce(values.begin(), values.end(), 0.0), 0.0));
}

kernels::PoolArrays Pursuit::getPoolArrays() {
    return {poolArrays_[0], poolArrays_[1], poolArrays_[2], pool_.size()};
}

void Pursuit::start(GreedyCode& code, IndexSpan pool, const float* correlations, float lambda, const float* squares,
                    Strided<const float> products) {
    code_ = &code;
    pool_ = pool;
    const std::size_t capacity = code.basis.getRowCount();
    if (projections_.getRowCount() != capacity || projections_.getColumnCount() < pool.size()) {
        poolArrays_ = PaddedMatrix(4, pool.size());
        projections_ = PaddedMatrix(capacity, pool.size());
        solution_ = PaddedMatrix(2, capacity);
        weights_.resize(capacity);
        indexRange_ = makeIndexRange(capacity);
    }
    copyWithPadding(correlations, pool.size(), poolArrays_[0]);
    for (std::size_t j = 0; j < pool.size(); ++j)
        poolArrays_[0][j] -= lambda;
    copyWithPadding(squares, pool.size(), poolArrays_[1]);
    kernels::mix(minSquaredSine, poolArrays_[1], 0, poolArrays_[1], pool.size(), poolArrays_[2]);
    // No value in the padding can exceed this floor.
    std::fill(poolArrays_[2] + pool.size(), poolArrays_[2] + getPaddedLength(pool.size()), INFINITY);

    const std::size_t size = code.atoms.size();
    std::ranges::fill(solution_.getRow(0), 0.0F);
    std::ranges::copy(code.values, solution_[0]);
    if (size == 0)
        return;
    kernels::multiply({size, size, pool.size()}, code.basis.getView(0), products, projections_.getView(0),
                      kernels::Write::Replace);
    for (std::size_t i = 0; i < size; ++i)
        kernels::deflatePool(getPoolArrays(), projections_[i], 0, 1);
}

void Pursuit::extend(std::size_t count, const ProductSource& computeProducts) {
    // Each step decreases the error, so only rounding could make the steps cycle.
    for (std::size_t step = 0; step < 3 * count && code_->atoms.size() < count; ++step) {
        const kernels::BestAtom best = kernels::findBestAtom(getPoolArrays());
        if (!(best.gain > minRelativeGain * code_->energy))
            return;
        addAtom(best.index, computeProducts);
        restoreFeasibility();
    }
}

void Pursuit::addAtom(std::size_t index, const ProductSource& computeProducts) {
    GreedyCode& code = *code_;
    const kernels::PoolArrays pool = getPoolArrays();
    const std::size_t size = code.atoms.size();
    const float inverseNorm = 1 / std::sqrt(pool.squares[index]);
    const float coordinate = pool.correlations[index] * inverseNorm;
    for (std::size_t i = 0; i < size; ++i)
        weights_[i] = projections_[i][index];
    const SparseRow weights{{indexRange_.data(), size}, {weights_.data(), size}};

    // One step of Gram-Schmidt, on the new vector's coefficients and on its products with the pool.
    float* coefficients = code.basis[size];
    std::fill_n(coefficients, getPaddedLength(code.basis.getColumnCount()), 0.0F);
    kernels::addRows(weights, -inverseNorm, code.basis.getView(0), size, coefficients);
    coefficients[size] = inverseNorm;
    // Rounding errors grow with the coefficients, which are large if the selected atoms are nearly dependent too.
    if (kernels::dot(coefficients, coefficients, size + 1) * pool.floors[index] > 4) {
        pool.squares[index] = 0;
        return;
    }
    float* products = projections_[size];
    computeProducts(index, products);
    std::fill(products + pool.length, products + getPaddedLength(pool.length), 0.0F);
    kernels::addRows(weights, -1, projections_.getView(0), pool.length, products);
    kernels::mix(inverseNorm, products, 0, products, pool.length, products);
    kernels::deflatePool(pool, products, coordinate, 1);
    pool.squares[index] = 0;

    kernels::mix(1, solution_[0], coordinate, coefficients, size + 1, solution_[0]);

    code.atoms.push_back(pool_[index]);
    code.values.push_back(0);
    code.gain += double(coordinate) * coordinate;
}

void Pursuit::restoreFeasibility() {
    std::vector<float>& values = code_->values;
    const float* solution = solution_[0];
    for (;;) {
        std::optional<std::size_t> blocking;
        float fraction = INFINITY;
        for (std::size_t k = 0; k < values.size(); ++k) {
            if (solution[k] > 0)
                continue;
            if (const float limit = values[k] > 0 ? values[k] / (values[k] - solution[k]) : 0;
                !blocking || limit < fraction) {
                blocking = k;
                fraction = limit;
            }
        }
        if (!blocking)
            break;
        for (std::size_t k = 0; k < values.size(); ++k)
            values[k] += fraction * (solution[k] - values[k]);
        removeAtom(*blocking);
    }
    std::copy_n(solution, values.size(), values.begin());
}

void Pursuit::removeAtom(std::size_t slot) {
    GreedyCode& code = *code_;
    const std::size_t size = code.atoms.size();
    const std::size_t last = size - 1;
    // In the coordinates of the basis, this column is the direction that is orthogonal to all the other atoms.
    for (std::size_t i = 0; i < size; ++i)
        weights_[i] = code.basis[i][slot];
    const float norm = std::sqrt(kernels::dot(weights_.data(), weights_.data(), size));
    for (std::size_t i = 0; i < size; ++i)
        weights_[i] /= norm;
    const float coordinate = solution_[0][slot] / norm;

    // A Householder reflection makes that direction the last vector of the basis, which is then dropped.
    const auto reflect = [&](Strided<float> rows, std::size_t length, float* direction) {
        std::fill_n(direction, getPaddedLength(length), 0.0F);
        kernels::addRows({{indexRange_.data(), size}, {weights_.data(), size}}, 1, rows, length, direction);
        kernels::mix(1, direction, std::copysign(1.0F, weights_[last]), rows[last], length, rows[last]);
        for (std::size_t i = 0; i < last; ++i)
            kernels::mix(1, rows[i], -weights_[i] / (1 + std::abs(weights_[last])), rows[last], length, rows[i]);
    };
    reflect(projections_.getView(0), pool_.size(), poolArrays_[3]);
    kernels::deflatePool(getPoolArrays(), poolArrays_[3], coordinate, -1);
    reflect(code.basis.getView(0), size, solution_[1]);
    kernels::mix(1, solution_[0], -coordinate, solution_[1], size, solution_[0]);
    code.gain -= double(coordinate) * coordinate;

    const auto closeGap = [&](float* row) {
        row[slot] = row[last];
        row[last] = 0;
    };
    for (std::size_t i = 0; i < last; ++i)
        closeGap(code.basis[i]);
    closeGap(solution_[0]);
    closeGap(code.values.data());
    code.atoms[slot] = code.atoms[last];
    code.atoms.pop_back();
    code.values.pop_back();
}

} // namespace sparselens
