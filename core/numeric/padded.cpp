#include "core/numeric/padded.h"

#include "core/numeric/blas.h"

#include <algorithm>
#include <memory>

namespace sparselens {

PaddedMatrix::PaddedMatrix(std::size_t rows, std::size_t columns)
    // A stride of an odd number of cache lines spreads a column over all cache sets. The extra row allows for
    // alignment.
    : rows_(rows), columns_(columns), storage_(rows + 1, getPaddedLength(columns) | floatsPerCacheLine) {
    void* first = storage_.data();
    std::size_t capacity = storage_.getValues().size_bytes();
    std::align(floatsPerCacheLine * sizeof(float), 0, first, capacity);
    view_ = {static_cast<float*>(first), storage_.getColumnCount()};
}

PaddedMatrix::PaddedMatrix(const PaddedMatrix& other) {
    *this = other;
}

PaddedMatrix& PaddedMatrix::operator=(const PaddedMatrix& other) {
    if (this == &other)
        return *this;
    if (rows_ != other.rows_ || columns_ != other.columns_)
        *this = PaddedMatrix(other.rows_, other.columns_);
    std::copy_n(other[0], rows_ * view_.stride, view_.first);
    return *this;
}

void PaddedMatrix::setZero() {
    std::ranges::fill(storage_.getValues(), 0.0F);
}

PaddedMatrix makePaddedMatrix(const DoubleMatrix& matrix) {
    PaddedMatrix result(matrix.rows, matrix.columns);
    for (std::size_t i = 0; i < matrix.rows; ++i)
        std::ranges::copy(matrix.getRow(i), result[i]);
    return result;
}

} // namespace sparselens
