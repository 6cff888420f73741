#include "core/numeric/tridiagonal.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/numeric/correlation.h"
#include "core/numeric/dense_kernels.h"

#include <array>
#include <cmath>
#include <utility>

namespace sparselens {
namespace {

constexpr std::size_t bisectionBatch = 16;

/// The eigenvalues from number `first` on in descending order, by Sturm counts. The matrix's norm is at most 1.
void bisectEigenvalues(const Tridiagonal& matrix, std::size_t first, std::span<double> values) {
    std::array<double, bisectionBatch> middles{};
    for (int halvings = 1; halvings <= 52; ++halvings) {
        std::array<double, bisectionBatch> countsAbove{};
        std::array<double, bisectionBatch> pivots{};
        pivots.fill(1);
        for (std::size_t i = 0; i < matrix.diagonal.size(); ++i) {
            // A positive numerator turns a zero pivot into an infinite one, which counts correctly.
            const double square = matrix.subdiagonal[i] * matrix.subdiagonal[i] + 1e-100;
            const double diagonal = matrix.diagonal[i];
#pragma GCC unroll 1
            for (std::size_t k = 0; k < bisectionBatch; ++k) {
                pivots[k] = diagonal - middles[k] - square / pivots[k];
                countsAbove[k] += 0.5 + std::copysign(0.5, pivots[k]);
            }
        }
        for (std::size_t k = 0; k < bisectionBatch; ++k)
            middles[k] += std::ldexp(countsAbove[k] > double(first + k) ? 1.0 : -1.0, -halvings);
    }
    std::ranges::copy(std::span(middles).first(values.size()), values.begin());
}

/// The LU factorisation of a tridiagonal matrix minus a multiple of the identity, with partial pivoting.
class ShiftedTridiagonalLu {
public:
    ShiftedTridiagonalLu(const Tridiagonal& matrix, double shift) : rows_(matrix.diagonal.size()) {
        const std::size_t size = rows_.size();
        const auto getRow = [&](std::size_t i) {
            return std::array{matrix.subdiagonal[i], matrix.diagonal[i] - shift,
                              i + 1 < size ? matrix.subdiagonal[i + 1] : 0};
        };
        std::array<double, 3> pivot{getRow(0)[1], getRow(0)[2], 0};
        for (std::size_t i = 0; i < size; ++i) {
            std::array<double, 3> next = i + 1 < size ? getRow(i + 1) : std::array<double, 3>{};
            const bool isSwapped = std::abs(next[0]) > std::abs(pivot[0]);
            if (isSwapped)
                std::swap(pivot, next);
            const double inverse = 1 / std::copysign(std::max(std::abs(pivot[0]), 1e-16), pivot[0]);
            const double multiplier = next[0] * inverse;
            rows_[i] = {inverse, pivot[1], pivot[2], multiplier, isSwapped};
            pivot = {next[1] - multiplier * pivot[1], next[2] - multiplier * pivot[2], 0};
        }
    }

    void solve(std::span<double> vector) const {
        for (std::size_t i = 0; i + 1 < rows_.size(); ++i) {
            if (rows_[i].isSwapped)
                std::swap(vector[i], vector[i + 1]);
            vector[i + 1] -= rows_[i].multiplier * vector[i];
        }
        double next = 0;
        double afterNext = 0;
        for (std::size_t i = rows_.size(); i-- > 0;) {
            const Row& row = rows_[i];
            vector[i] = (vector[i] - row.secondUpper * afterNext - row.upper * next) * row.inversePivot;
            afterNext = std::exchange(next, vector[i]);
        }
    }

private:
    struct Row {
        double inversePivot;
        double upper;
        double secondUpper;
        double multiplier;
        bool isSwapped;
    };
    std::vector<Row> rows_;
};

/// Inverse iteration for eigenvalues [begin, end), which are so close that their vectors must be orthogonalised.
void computeClusterVectors(const Tridiagonal& matrix, std::size_t begin, std::size_t end, Eigensystem& system,
                           const TaskContext& task) {
    for (std::size_t k = begin; k < end; ++k) {
        task.throwIfCancelled();
        // The offset amplifies all vectors of a repeated eigenvalue equally.
        const ShiftedTridiagonalLu factors(matrix, system.values[k] + 2e-14);
        const std::span vector = system.vectors.getRow(k);
        std::ranges::generate(vector, [random = Random(k)]() mutable { return random.drawUniform() - 0.5; });
        for (int iteration = 0; iteration < 3; ++iteration) {
            factors.solve(vector);
            orthonormalize(vector, system.vectors.getRow(begin).data(), k - begin);
        }
    }
}

} // namespace

double orthonormalize(std::span<double> vector, const double* basis, std::size_t count) {
    std::vector<double> components(count);
    double length = std::sqrt(computeDot(vector, vector));
    // A pass that cancels much of the vector leaves rounding errors along the basis, which a second pass removes.
    for (int pass = 0; pass < 2 && count > 0; ++pass) {
        kernels::multiplyByVector({basis, vector.size()}, vector, components);
        kernels::addCombination(-1, components, {basis, vector.size()}, vector);
        const double before = std::exchange(length, std::sqrt(computeDot(vector, vector)));
        if (length > 0.7 * before)
            break;
    }
    const double factor = length > 0 ? 1 / length : 0;
    for (double& value : vector)
        value *= factor;
    return length;
}

Eigensystem computeLeadingEigensystem(Tridiagonal matrix, std::size_t count, const TaskContext& task) {
    const std::size_t size = matrix.diagonal.size();
    double norm = 0;
    for (std::size_t i = 0; i < size; ++i) {
        const double rowSum = std::abs(matrix.diagonal[i]) + std::abs(matrix.subdiagonal[i]) +
                              (i + 1 < size ? std::abs(matrix.subdiagonal[i + 1]) : 0);
        if (!std::isfinite(rowSum))
            throw Error("the singular values of these vectors cannot be computed: a product is not finite");
        norm = std::max(norm, rowSum);
    }
    for (std::size_t i = 0; norm > 0 && i < size; ++i) {
        matrix.diagonal[i] /= norm;
        matrix.subdiagonal[i] /= norm;
    }

    Eigensystem system{std::vector<double>(count), {count, size}};
    forEachBlockInParallel(count, bisectionBatch, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        bisectEigenvalues(matrix, begin, std::span(system.values).subspan(begin, end - begin));
    });
    constexpr double clusterGap = 1e-5;
    std::vector<std::size_t> clusterStarts;
    for (std::size_t k = 0; k <= count; ++k) {
        if (k == 0 || k == count || system.values[k - 1] - system.values[k] > clusterGap)
            clusterStarts.push_back(k);
    }
    forEachBlockInParallel(clusterStarts.size() - 1, 1, [&](std::size_t cluster, std::size_t next) {
        computeClusterVectors(matrix, clusterStarts[cluster], clusterStarts[next], system, task);
    });
    for (double& value : system.values)
        value *= norm;
    return system;
}

} // namespace sparselens
