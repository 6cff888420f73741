#include "core/numeric/svd.h"

#include "core/numeric/eigensystem.h"

#include <algorithm>
#include <cmath>

namespace sparselens {

std::vector<double> computeSingularValues(std::span<const double> eigenvalues) {
    std::vector<double> singularValues;
    for (const double eigenvalue : eigenvalues)
        singularValues.push_back(eigenvalue > 1e-13 * eigenvalues.front() ? std::sqrt(eigenvalue) : 0);
    return singularValues;
}

Svd computeTruncatedSvd(const DoubleMatrix& matrix, const TaskContext& task) {
    const DoubleMatrix transposed = matrix.getTranspose();
    const bool isWide = matrix.rows < matrix.columns;
    const DoubleMatrix& shorter = isWide ? matrix : transposed;
    auto [squares, vectors] = computeLeadingEigensystem(computeRowProducts(shorter, shorter, task), shorter.rows, task);

    Svd svd;
    svd.singularValues = computeSingularValues(squares);
    std::erase(svd.singularValues, 0.0);
    vectors.rows = svd.singularValues.size();
    vectors.values.resize(vectors.rows * vectors.columns);
    svd.axes = isWide ? computeRowProducts(vectors, transposed, task) : std::move(vectors);

    for (std::size_t k = 0; k < svd.axes.rows; ++k) {
        const double largest = std::ranges::max(svd.axes.getRow(k), {}, [](double x) { return std::abs(x); });
        const double factor = std::copysign(isWide ? 1 / svd.singularValues[k] : 1, largest);
        for (double& value : svd.axes.getRow(k))
            value *= factor;
    }
    svd.scores = computeRowProducts(matrix, svd.axes, task);
    return svd;
}

void centreColumns(DoubleMatrix& matrix) {
    std::vector<double> sums(matrix.columns);
    for (std::size_t i = 0; i < matrix.rows; ++i)
        std::ranges::transform(sums, matrix.getRow(i), sums.begin(), std::plus());
    for (std::size_t i = 0; i < matrix.rows; ++i) {
        for (std::size_t j = 0; j < matrix.columns; ++j)
            matrix(i, j) -= sums[j] / double(matrix.rows);
    }
}

} // namespace sparselens
