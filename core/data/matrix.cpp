#include "core/data/matrix.h"

#include "core/base/system.h"

#include <algorithm>
#include <cstdint>
#include <new>
#include <stdexcept>
#include <utility>

namespace sparselens {
namespace {

/// At least 1, because malloc(0) may return null.
std::size_t computeAllocationSize(std::size_t rows, std::size_t columns) {
    if (columns != 0 && rows > SIZE_MAX / sizeof(float) / columns)
        throw std::bad_alloc();
    return std::max<std::size_t>(rows * columns, 1);
}

} // namespace

Matrix::Matrix(std::size_t rows, std::size_t columns)
    : rows_(rows), columns_(columns),
      values_(static_cast<float*>(std::calloc(computeAllocationSize(rows, columns), sizeof(float)))) {
    if (!values_)
        throw std::bad_alloc();
    preferHugePages(data());
}

Matrix::Matrix(std::initializer_list<std::initializer_list<float>> rows)
    : Matrix(rows.size(), rows.size() == 0 ? 0 : rows.begin()->size()) {
    float* out = data();
    for (const auto& values : rows) {
        if (values.size() != columns_)
            throw std::invalid_argument("matrix rows differ in length");
        out = std::ranges::copy(values, out).out;
    }
}

Matrix::Matrix(const Matrix& other) : Matrix(other.rows_, other.columns_) {
    std::ranges::copy(other.getValues(), data());
}

Matrix::Matrix(Matrix&& other) noexcept
    : rows_(std::exchange(other.rows_, 0)), columns_(std::exchange(other.columns_, 0)),
      values_(std::move(other.values_)) {}

Matrix& Matrix::operator=(Matrix other) noexcept {
    std::swap(rows_, other.rows_);
    std::swap(columns_, other.columns_);
    std::swap(values_, other.values_);
    return *this;
}

void Matrix::resizeRows(std::size_t rows) {
    const std::size_t bytes = computeAllocationSize(rows, columns_) * sizeof(float);
    float* old = values_.release();
    auto* resized = static_cast<float*>(std::realloc(old, bytes));
    values_.reset(resized ? resized : old);
    if (!resized)
        throw std::bad_alloc();
    preferHugePages(data());
    rows_ = rows;
}

bool Matrix::operator==(const Matrix& other) const {
    return rows_ == other.rows_ && columns_ == other.columns_ && std::ranges::equal(getValues(), other.getValues());
}

} // namespace sparselens
