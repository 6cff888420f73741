#pragma once

#include "core/base/index_lists.h"
#include "core/factor/deflation.h"
#include "core/factor/unordered_code.h"
#include "core/numeric/padded.h"

#include <functional>

namespace sparselens {

/// A row's non-negative least-squares code on the atoms selected so far.
struct GreedyCode : UnorderedCode {
    /// Row i has the coefficients of `atoms` in the i-th vector of an orthonormal basis of their span.
    PaddedMatrix basis;
    float energy = 0; ///< Half the row's squared norm.
    double gain = 0;  ///< Twice the decrease of the objective.

    /// Empties the code, and makes room for `capacity` atoms.
    void reset(std::size_t capacity, float rowEnergy);
    /// Half the squared error, given the pursuit's `lambda`.
    [[nodiscard]] float getLoss(float lambda) const;
};

/// Non-negative orthogonal least squares: repeatedly adds the atom of a pool that most decreases the squared error
/// after all coefficients are refitted. An atom whose coefficient would become negative is removed, as in the method of
/// Lawson and Hanson.
class Pursuit {
public:
    /// Writes the dot products of one atom of the pool, specified by its index there, with all of them.
    using ProductSource = std::function<void(std::size_t index, float* products)>;

    /// Starts to extend `code` from the atoms in `pool`. `correlations` are with the code's residual, `squares` are
    /// the atoms' squared norms, and `products` has the dot products of each atom of the code with the pool. `lambda`
    /// is the weight of an L1 penalty, which may be 0.
    void start(GreedyCode& code, IndexSpan pool, const float* correlations, float lambda, const float* squares,
               Strided<const float> products);
    /// Adds atoms until the code has `count` of them or none decreases the error.
    void extend(std::size_t count, const ProductSource& computeProducts);

private:
    [[nodiscard]] kernels::PoolArrays getPoolArrays();
    void addAtom(std::size_t index, const ProductSource& computeProducts);
    /// Moves the code toward `solution_`, and removes each atom whose coefficient reaches zero first.
    void restoreFeasibility();
    void removeAtom(std::size_t slot);

    GreedyCode* code_ = nullptr;
    IndexSpan pool_;
    PaddedMatrix poolArrays_;  ///< The three arrays of kernels::PoolArrays, and a temporary row.
    PaddedMatrix projections_; ///< The dot products of each vector of the code's basis with the pool.
    PaddedMatrix solution_;    ///< The unconstrained least-squares coefficients, and a temporary row.
    std::vector<float> weights_;
    std::vector<std::uint32_t> indexRange_;
};

} // namespace sparselens
