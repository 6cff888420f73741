#include "core/base/random.h"
#include "core/numeric/correlation.h"
#include "core/numeric/panels.h"
#include "core/numeric/tridiagonal.h"

#include <cmath>

namespace sparselens {
namespace {

constexpr double lanczosTolerance = 1e-10;

/// Lanczos iterations with full reorthogonalisation, in the orthogonal complement of the `known` eigenvectors.
Eigensystem runLanczos(const SymmetricOperator& multiply, const Eigensystem& known, std::size_t count, Random& random,
                       const TaskContext& task) {
    const std::size_t size = known.vectors.columns;
    const std::size_t knownCount = known.vectors.rows;
    DoubleMatrix basis = known.vectors;
    Tridiagonal projected;
    std::vector<double> next(size);
    double coupling = 0;
    double scale = known.values.empty() ? 0 : known.values.front();
    for (std::size_t nextCheck = 2 * count + 10;;) {
        task.throwIfCancelled();
        if (!(coupling > 1e-14 * scale)) { // At the start, or after an invariant subspace.
            coupling = 0;
            std::ranges::generate(next, [&] { return random.drawUniform() - 0.5; });
            orthonormalize(next, basis.values.data(), basis.rows);
        }
        basis.values.append_range(next);
        const std::span<const double> current = basis.getRow(basis.rows++);
        multiply(current, next);
        projected.diagonal.push_back(computeDot(current, next));
        projected.subdiagonal.push_back(coupling);
        scale = std::max(scale, projected.diagonal.back());
        kernels::addCombination(-1, std::array{projected.diagonal.back()}, {current.data(), 0}, next);
        if (coupling > 0)
            kernels::addCombination(-1, std::array{coupling}, {basis.getRow(basis.rows - 2).data(), 0}, next);
        coupling = orthonormalize(next, basis.values.data(), basis.rows);

        const std::size_t stepCount = basis.rows - knownCount;
        if (stepCount < nextCheck && basis.rows < size)
            continue;
        nextCheck += std::max<std::size_t>(stepCount / 8, 10);
        Eigensystem ritz = computeLeadingEigensystem(projected, count, task);
        double residual = 0;
        for (std::size_t k = 0; k < count; ++k)
            residual = std::max(residual, coupling * std::abs(ritz.vectors(k, stepCount - 1)));
        if (residual > lanczosTolerance * std::max(scale, ritz.values.front()) && basis.rows < size)
            continue;
        Panels<double> coefficients;
        Panels<double> columns;
        coefficients.pack(count, stepCount, [&](std::size_t k, std::size_t step) { return ritz.vectors(k, step); });
        columns.pack(size, stepCount, [&](std::size_t j, std::size_t step) { return basis(knownCount + step, j); });
        Eigensystem system{std::move(ritz.values), {count, size}};
        coefficients.addProduct(columns, 1, {system.vectors.values.data(), size}, task);
        return system;
    }
}

/// The leading eigenpairs of both, as many as `first` has.
Eigensystem mergeEigensystems(const Eigensystem& first, const Eigensystem& second) {
    Eigensystem merged{{}, {first.vectors.rows, first.vectors.columns}};
    for (std::size_t i = 0, j = 0; i + j < first.values.size();) {
        const bool takesSecond = j < second.values.size() && second.values[j] > first.values[i];
        const Eigensystem& source = takesSecond ? second : first;
        const std::size_t index = (takesSecond ? j : i)++;
        std::ranges::copy(source.vectors.getRow(index), merged.vectors.getRow(merged.values.size()).begin());
        merged.values.push_back(source.values[index]);
    }
    return merged;
}

} // namespace

Eigensystem computeLanczosEigensystem(const SymmetricOperator& multiply, std::size_t size, std::size_t count,
                                      const TaskContext& task) {
    Random random(size);
    Eigensystem system = runLanczos(multiply, {{}, {0, size}}, count, random, task);
    // A Krylov space has one vector of each eigenspace, so further ones are searched for in the complement.
    for (std::size_t extraCount = 1; count > 1 && count < size; extraCount *= 2) {
        extraCount = std::min({extraCount, count, size - count});
        const Eigensystem extra = runLanczos(multiply, system, extraCount, random, task);
        if (extra.values.front() <= system.values.back() + lanczosTolerance * std::abs(system.values.front()))
            break;
        system = mergeEigensystems(system, extra);
    }
    return system;
}

} // namespace sparselens
