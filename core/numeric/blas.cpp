#include "core/numeric/blas.h"

#include "core/base/error.h"
#include "core/numeric/panels.h"

#include <algorithm>
#include <cmath>

namespace sparselens {
namespace {

constexpr std::size_t triangleBlockSize = 48;

/// Solves x L^T = b in place for `rowCount` rows b, where L is the leading block of `lower` with `size` rows.
void substituteForward(Strided<const double> lower, std::size_t size, Strided<double> rows, std::size_t rowCount) {
    std::vector<double> sums(rowCount);
    for (std::size_t j = 0; j < size; ++j) {
        kernels::multiplyByVector(rows, {lower[j], j}, sums);
        for (std::size_t i = 0; i < rowCount; ++i)
            rows[i][j] = (rows[i][j] - sums[i]) / lower[j][j];
    }
}

/// The same for x L = b.
void substituteBackward(Strided<const double> lower, std::size_t size, Strided<double> rows, std::size_t rowCount) {
    for (std::size_t j = size; j-- > 0;) {
        for (std::size_t i = 0; i < rowCount; ++i) {
            rows[i][j] /= lower[j][j];
            kernels::addCombination(-1, {&rows[i][j], 1}, lower.getView(j, 0), {rows[i], j});
        }
    }
}

/// Eight rows of the right sides stay in cache during a substitution.
void forEachRowGroup(DoubleMatrix& rows, std::size_t firstRow, std::size_t firstColumn,
                     const std::function<void(Strided<double>, std::size_t)>& body) {
    forEachBlockInParallel(rows.rows - firstRow, 8, [&](std::size_t begin, std::size_t end) {
        body({rows.getRow(firstRow + begin).data() + firstColumn, rows.columns}, end - begin);
    });
}

} // namespace

DoubleMatrix DoubleMatrix::getTranspose() const {
    constexpr std::size_t tileSize = 16;
    DoubleMatrix result{columns, rows};
    for (std::size_t first = 0; first < rows; first += tileSize) {
        for (std::size_t j = 0; j < columns; ++j) {
            for (std::size_t i = first; i < std::min(first + tileSize, rows); ++i)
                result(j, i) = (*this)(i, j);
        }
    }
    return result;
}

DoubleMatrix computeRowProducts(const DoubleMatrix& left, const DoubleMatrix& right, const TaskContext& task) {
    DoubleMatrix products{left.rows, right.rows};
    if (products.values.empty() || left.columns == 0)
        return products;
    const bool symmetric = &left == &right;
    forEachBlockInParallel(left.rows, 32, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        kernels::addDotProducts({end - begin, left.columns, symmetric ? end : right.rows}, left.getRow(begin).data(),
                                right.values.data(), {products.getRow(begin).data(), right.rows});
    });
    for (std::size_t i = 0; symmetric && i < left.rows; ++i) {
        for (std::size_t j = 0; j < i; ++j)
            products(j, i) = products(i, j);
    }
    return products;
}

DoubleMatrix computeTotal(std::vector<DoubleMatrix> parts) {
    DoubleMatrix total = std::move(parts.front());
    for (const DoubleMatrix& part : std::span(parts).subspan(1))
        std::ranges::transform(total.values, part.values, total.values.begin(), std::plus());
    return total;
}

Cholesky::Cholesky(DoubleMatrix matrix, const TaskContext& task) : factor_(std::move(matrix)) {
    const std::size_t size = factor_.rows;
    const Strided<double> all{factor_.values.data(), size};
    Panels<double> columns;
    for (std::size_t first = 0; first < size; first += triangleBlockSize) {
        const std::size_t width = std::min(triangleBlockSize, size - first);
        const Strided<double> block = all.getView(first, first);
        std::array<double, triangleBlockSize> sums{};
        for (std::size_t j = 0; j < width; ++j) {
            kernels::multiplyByVector(block.getView(j, 0), {block[j], j}, std::span(sums).first(width - j));
            const double pivot = block[j][j] - sums[0];
            if (!(pivot > 0))
                throw Error("these vectors give a system of equations that cannot be solved");
            block[j][j] = std::sqrt(pivot);
            for (std::size_t i = j + 1; i < width; ++i)
                block[i][j] = (block[i][j] - sums[i - j]) / block[j][j];
        }
        const std::size_t next = first + width;
        if (next == size)
            break;
        forEachRowGroup(factor_, next, first, std::bind_front(substituteForward, block, width));
        columns.pack(size - next, width, [&](std::size_t i, std::size_t k) { return all[next + i][first + k]; });
        columns.addLowerProduct(columns, -1, all.getView(next, next), task);
    }
}

DoubleMatrix Cholesky::getLowerTriangle() const {
    DoubleMatrix factor = factor_;
    for (std::size_t i = 0; i < factor.rows; ++i)
        std::ranges::fill(factor.getRow(i).subspan(i + 1), 0.0);
    return factor;
}

DoubleMatrix Cholesky::solveLowerTriangular(DoubleMatrix rightSides, const TaskContext& task) const {
    const Strided<const double> lower{factor_.values.data(), factor_.columns};
    // Packing costs as much as the substitution for a few rows.
    const std::size_t blockSize = rightSides.rows < 16 ? factor_.rows : triangleBlockSize;
    Panels<double> solved;
    Panels<double> columns;
    for (std::size_t end = factor_.rows; end > 0;) {
        const std::size_t width = std::min(blockSize, end);
        end -= width;
        forEachRowGroup(rightSides, 0, end, std::bind_front(substituteBackward, lower.getView(end, end), width));
        if (end == 0)
            break;
        solved.pack(rightSides.rows, width, [&](std::size_t i, std::size_t k) { return rightSides(i, end + k); });
        columns.pack(end, width, [&](std::size_t j, std::size_t k) { return lower[end + k][j]; });
        solved.addProduct(columns, -1, {rightSides.values.data(), rightSides.columns}, task);
    }
    return rightSides;
}

DoubleMatrix Cholesky::solve(DoubleMatrix rightSides) const {
    const Strided<const double> lower{factor_.values.data(), factor_.columns};
    forEachRowGroup(rightSides, 0, 0, std::bind_front(substituteForward, lower, factor_.rows));
    return solveLowerTriangular(std::move(rightSides), {});
}

} // namespace sparselens
