#pragma once

#include "core/data/matrix.h"

#include <cstddef>

namespace sparselens {

/// Floats in a cache line, which is also the widest vector that the kernels use.
inline constexpr std::size_t floatsPerCacheLine = 16;

constexpr std::size_t getPaddedLength(std::size_t length) {
    return (length + floatsPerCacheLine - 1) / floatsPerCacheLine * floatsPerCacheLine;
}

/// Rows with a fixed stride.
template <class Float>
struct Strided {
    Float* first;
    std::size_t stride;

    Float* operator[](std::size_t row) const { return first + row * stride; }
    [[nodiscard]] Strided getView(std::size_t row, std::size_t column) const { return {(*this)[row] + column, stride}; }
    operator Strided<const Float>() const { return {first, stride}; }
};

/// A matrix for the kernels: each row starts on a cache line and is padded with zeros to the end of one.
class PaddedMatrix {
public:
    PaddedMatrix() = default;
    PaddedMatrix(std::size_t rows, std::size_t columns);
    PaddedMatrix(const PaddedMatrix& other);
    PaddedMatrix(PaddedMatrix&&) noexcept = default;
    PaddedMatrix& operator=(const PaddedMatrix& other);
    PaddedMatrix& operator=(PaddedMatrix&&) noexcept = default;
    ~PaddedMatrix() = default;

    [[nodiscard]] std::size_t getRowCount() const { return rows_; }
    [[nodiscard]] std::size_t getColumnCount() const { return columns_; }

    float* operator[](std::size_t i) { return view_[i]; }
    const float* operator[](std::size_t i) const { return view_[i]; }
    [[nodiscard]] std::span<float> getRow(std::size_t i) { return {view_[i], columns_}; }
    [[nodiscard]] std::span<const float> getRow(std::size_t i) const { return {view_[i], columns_}; }
    [[nodiscard]] Strided<float> getView(std::size_t i, std::size_t j = 0) { return view_.getView(i, j); }
    [[nodiscard]] Strided<const float> getView(std::size_t i, std::size_t j = 0) const { return view_.getView(i, j); }

    void setZero();

private:
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    Matrix storage_;
    Strided<float> view_{nullptr, 0};
};

struct DoubleMatrix;
PaddedMatrix makePaddedMatrix(const DoubleMatrix& matrix);

} // namespace sparselens
