#pragma once

#include <cstddef>
#include <cstdlib>
#include <initializer_list>
#include <memory>
#include <span>

namespace sparselens {

/// A dense float32 matrix in row-major order without padding. `eigen.h` maps it for linear algebra.
class Matrix {
public:
    Matrix() = default;
    /// Zero-initialised. Pages of large matrices are committed only when written.
    Matrix(std::size_t rows, std::size_t columns);
    Matrix(std::initializer_list<std::initializer_list<float>> rows);
    Matrix(const Matrix& other);
    Matrix(Matrix&& other) noexcept;
    Matrix& operator=(Matrix other) noexcept;
    ~Matrix() = default;

    [[nodiscard]] std::size_t getRowCount() const { return rows_; }
    [[nodiscard]] std::size_t getColumnCount() const { return columns_; }

    [[nodiscard]] float* data() { return values_.get(); }
    [[nodiscard]] const float* data() const { return values_.get(); }
    [[nodiscard]] std::span<float> getValues() { return {data(), rows_ * columns_}; }
    [[nodiscard]] std::span<const float> getValues() const { return {data(), rows_ * columns_}; }
    [[nodiscard]] std::span<float> getRow(std::size_t i) { return {data() + i * columns_, columns_}; }
    [[nodiscard]] std::span<const float> getRow(std::size_t i) const { return {data() + i * columns_, columns_}; }
    float& operator()(std::size_t i, std::size_t j) { return data()[i * columns_ + j]; }
    float operator()(std::size_t i, std::size_t j) const { return data()[i * columns_ + j]; }

    /// Keeps the leading rows and leaves added ones uninitialised. It reallocates in place where the system can, so a
    /// reader that grows a matrix never holds two copies.
    void resizeRows(std::size_t rows);

    bool operator==(const Matrix& other) const;

private:
    struct Free {
        void operator()(float* values) const { std::free(values); }
    };
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::unique_ptr<float, Free> values_;
};

} // namespace sparselens
