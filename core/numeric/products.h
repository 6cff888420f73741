#pragma once

// Products of small matrices, compiled for several instruction sets and chosen at run time. Unless a comment says
// otherwise, rows are those of a PaddedMatrix, and a kernel reads and writes them up to the padded length.

#include "core/data/sparse_matrix.h"
#include "core/numeric/padded.h"

#include <algorithm>

namespace sparselens::kernels {

struct ProductShape {
    std::size_t rows;
    std::size_t inner;
    std::size_t columns;
};

enum class Write { Replace, Add };

/// out = left right, or out += left right. The rows of `left` may start anywhere and need no padding. A block's product
/// is too small to amortise a BLAS's packing, and a BLAS older than the processor ignores its widest vectors.
void multiply(ProductShape shape, Strided<const float> left, Strided<const float> right, Strided<float> out,
              Write write);

/// Maximum norm of a quantised vector. By Cauchy-Schwarz, no sum of products can then overflow.
inline constexpr float maxRoundedNorm = 32000;

/// Two cache lines of values pack into one line of pairs. All pairs beyond this count are zero.
constexpr std::size_t getPackedPairCount(std::size_t length) {
    return length / (2 * floatsPerCacheLine) * floatsPerCacheLine +
           std::min(length % (2 * floatsPerCacheLine), floatsPerCacheLine);
}

/// Quantises `factor` times the values to 16 bits and packs them in pairs, one pair per float slot.
void roundToPairs(const float* values, std::size_t length, float factor, float* pairs);

/// Unpacks `length` values of each row, times the row's unit. It writes an even number of cache lines.
void unpackPairs(Strided<const float> pairs, std::span<const float> units, std::size_t length, Strided<float> out);

/// As multiply(), but twice as fast, for factors that are packed along the inner dimension, which counts pairs.
/// Row i of the product is scaled by `factors[i]`.
void multiplyRounded(ProductShape shape, Strided<const float> left, const float* factors, Strided<const float> right,
                     Strided<float> out, Write write);

/// Sets out[i][j] to `factor` times the dot product of the packed rows left[i] and right[j]. The number of columns that
/// is written is rounded up to a multiple of four.
void dotRounded(std::span<const float* const> left, std::span<const float* const> right, std::size_t pairCount,
                float factor, Strided<float> out);

/// out += factor * sum over k of weights.values[k] * rows[weights.columns[k]]
void addRows(SparseRow weights, float factor, Strided<const float> rows, std::size_t length, float* out);

/// out += left right, in the listed rows only. Each term is first rounded by adding `rounder` and subtracting it. It is
/// fast when `length` columns of `right` fit the L1 cache.
void addSparseProduct(const SparseMatrix& left, std::span<const std::uint32_t> listed, Strided<const float> right,
                      std::size_t length, Strided<float> out, float rounder);

/// out = firstFactor * first + secondFactor * second. Returns its squared norm. `out` may alias either input.
float mix(float firstFactor, const float* first, float secondFactor, const float* second, std::size_t length,
          float* out);

/// Adds the dot product of left's row i and right's row j to out[i][j]. Rows have `shape.inner` values and no padding.
void addDotProducts(ProductShape shape, const double* left, const double* right, Strided<double> out);

/// Needs no padding.
float dot(const float* left, const float* right, std::size_t length);

} // namespace sparselens::kernels
