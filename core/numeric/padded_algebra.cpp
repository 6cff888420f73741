#include "core/numeric/padded_algebra.h"

#include "core/base/parallel.h"
#include "core/numeric/products.h"

#include <algorithm>

namespace sparselens {

PaddedMatrix computeProduct(const PaddedMatrix& left, const PaddedMatrix& right) {
    PaddedMatrix product(left.getRowCount(), right.getColumnCount());
    forEachBlockInParallel(right.getColumnCount(), 512, [&](std::size_t begin, std::size_t end) {
        kernels::multiply({left.getRowCount(), left.getColumnCount(), end - begin}, left.getView(0),
                          right.getView(0, begin), product.getView(0, begin), kernels::Write::Replace);
    });
    return product;
}

PaddedMatrix computeTranspose(const PaddedMatrix& matrix) {
    PaddedMatrix result(matrix.getColumnCount(), matrix.getRowCount());
    for (std::size_t i = 0; i < matrix.getRowCount(); ++i) {
        for (std::size_t j = 0; j < matrix.getColumnCount(); ++j)
            result[j][i] = matrix[i][j];
    }
    return result;
}

PaddedMatrix makePaddedMatrix(const Matrix& matrix) {
    PaddedMatrix result(matrix.getRowCount(), matrix.getColumnCount());
    for (std::size_t i = 0; i < matrix.getRowCount(); ++i)
        std::ranges::copy(matrix.getRow(i), result[i]);
    return result;
}

Matrix makeUnpaddedMatrix(const PaddedMatrix& matrix) {
    Matrix result(matrix.getRowCount(), matrix.getColumnCount());
    for (std::size_t i = 0; i < matrix.getRowCount(); ++i)
        std::ranges::copy(matrix.getRow(i), result.getRow(i).begin());
    return result;
}

} // namespace sparselens
