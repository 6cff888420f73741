#include "core/numeric/eigensystem.h"

#include "core/numeric/correlation.h"
#include "core/numeric/panels.h"
#include "core/numeric/tridiagonal.h"

#include <cmath>

namespace sparselens {
namespace {

/// out = the leading block of a symmetric matrix times `vector`. `concurrentJob` runs as one more task.
void multiplySymmetric(const DoubleMatrix& lower, std::span<const double> vector, std::span<double> out,
                       const std::function<void()>& concurrentJob) {
    const std::size_t size = vector.size();
    const std::size_t partCount = size < 256 ? 1 : std::clamp<std::size_t>(size / 1024 * 2, 2, 32);
    // Parts of the triangle with equal areas.
    const auto getFirstRow = [&](std::size_t part) {
        return std::size_t(double(size) * std::sqrt(double(part) / double(partCount)));
    };
    DoubleMatrix parts{partCount, size};
    forEachBlockInParallel(partCount, 1, [&](std::size_t part, std::size_t next) {
        if (part == 0 && concurrentJob)
            concurrentJob();
        kernels::addSymmetricProduct({lower.values.data(), lower.columns}, getFirstRow(part), getFirstRow(next),
                                     vector.data(), parts.getRow(part).data());
    });
    kernels::addCombination(1, std::vector<double>(partCount, 1), {parts.values.data(), size}, out);
}

/// Turns `vector` into a u such that I - u u^T maps it to a multiple of the last unit vector. Returns that multiple.
double makeReflector(std::span<double> vector) {
    const double length = std::sqrt(computeDot(vector, vector));
    const double image = -std::copysign(length, vector.back());
    vector.back() -= image;
    const double factor = length > 1e-150 ? 1 / std::sqrt(length * std::abs(vector.back())) : 0;
    for (double& value : vector)
        value *= factor;
    return image;
}

/// Blocked Householder reduction, from the last row to the first. The first i entries of row i become its reflector.
Tridiagonal reduceToTridiagonal(DoubleMatrix& matrix, const TaskContext& task) {
    constexpr std::size_t blockSize = 16;
    const std::size_t size = matrix.rows;
    Tridiagonal reduced{std::vector<double>(size), std::vector<double>(size)};
    // The rank-2 updates that are not yet applied: the sum over k of row k times row k ^ 1 is to be subtracted.
    DoubleMatrix pending{2 * blockSize, size};
    const Strided<const double> pendingRows{pending.values.data(), size};
    std::size_t pendingCount = 0;
    std::vector<double> weights(pending.rows);
    Panels<double> left;
    Panels<double> right;
    for (std::size_t i = size; i-- > 0;) {
        const std::span usedWeights = std::span(weights).first(pendingCount);
        for (std::size_t k = 0; k < pendingCount; ++k)
            weights[k] = pending(k ^ 1, i);
        kernels::addCombination(-1, usedWeights, pendingRows, matrix.getRow(i).first(i + 1));
        reduced.diagonal[i] = matrix(i, i);
        if (i == 0)
            break;
        const std::span reflector = matrix.getRow(i).first(i);
        reduced.subdiagonal[i] = makeReflector(reflector);

        const std::span update = pending.getRow(pendingCount + 1).first(i);
        multiplySymmetric(matrix, reflector, update, [&] {
            kernels::multiplyByVector(pendingRows, reflector, usedWeights);
            for (std::size_t k = 0; k < pendingCount; k += 2)
                std::swap(weights[k], weights[k + 1]);
            std::ranges::fill(update, 0.0);
            kernels::addCombination(-1, usedWeights, pendingRows, update);
        });
        kernels::addCombination(-0.5, std::array{computeDot(update, reflector)}, {reflector.data(), 0}, update);
        std::ranges::copy(reflector, pending.getRow(pendingCount).begin());

        pendingCount += 2;
        if (pendingCount == pending.rows) {
            left.pack(i, pendingCount, [&](std::size_t row, std::size_t k) { return pendingRows[k][row]; });
            right.pack(i, pendingCount, [&](std::size_t row, std::size_t k) { return pendingRows[k ^ 1][row]; });
            left.addLowerProduct(right, -1, {matrix.values.data(), size}, task);
            pendingCount = 0;
        }
    }
    return reduced;
}

/// Turns eigenvectors of the tridiagonal matrix into those of the original one.
void applyReflectors(const DoubleMatrix& reflectors, DoubleMatrix& vectors, const TaskContext& task) {
    forEachBlockInParallel(vectors.rows, 8, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        std::vector<double> components(end - begin);
        for (std::size_t i = 1; i < reflectors.rows; ++i) {
            const std::span reflector = reflectors.getRow(i).first(i);
            kernels::multiplyByVector({vectors.getRow(begin).data(), vectors.columns}, reflector, components);
            for (std::size_t k = begin; k < end; ++k)
                kernels::addCombination(-1, {&components[k - begin], 1}, {reflector.data(), 0},
                                        vectors.getRow(k).first(i));
        }
    });
}

} // namespace

Eigensystem computeLeadingEigensystem(DoubleMatrix matrix, std::size_t count, const TaskContext& task) {
    if (count == 0)
        return {};
    if (isLanczosFaster(matrix.rows, count)) {
        const auto multiply = [&](std::span<const double> vector, std::span<double> out) {
            std::ranges::fill(out, 0.0);
            multiplySymmetric(matrix, vector, out, {});
        };
        return computeLanczosEigensystem(multiply, matrix.rows, count, task);
    }
    Eigensystem system = computeLeadingEigensystem(reduceToTridiagonal(matrix, task), count, task);
    applyReflectors(matrix, system.vectors, task);
    return system;
}

} // namespace sparselens
