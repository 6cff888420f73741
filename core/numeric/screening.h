#pragma once

// Approximate maximum inner product search with 8-bit products, which are four times as fast as float32 ones. Bytes are
// packed four to a float slot of a PaddedMatrix. Sums wrap around in 16 bits, so the product of the two quantised norms
// must be below 2^15; the result is then exact, and equal on every instruction set.

#include "core/numeric/padded.h"

#include <cstdint>
#include <span>

namespace sparselens::kernels {

/// The limits of the quantised values, below which a sum of two products cannot saturate.
inline constexpr float maxTargetByte = 127;
inline constexpr float maxQueryByte = 64;
/// Targets are stored with this offset, as unsigned bytes.
inline constexpr int targetByteOffset = 128;

/// The numbers of targets and of buckets are multiples of this.
inline constexpr std::size_t screenedTargetMultiple = 4 * floatsPerCacheLine;
/// The number of query rows that is read is rounded up to a multiple of this.
inline constexpr std::size_t screenedQueryMultiple = 6;

/// A key has a product in its high bits and the target's index in these low bits.
inline constexpr std::int32_t keyIndexMask = (1 << 17) - 1;

struct Magnitudes {
    float norm;
    float max; ///< The largest absolute value.
};

Magnitudes measureMagnitudes(const float* values, std::size_t length);

struct ByteSums {
    std::int32_t sum;
    std::int32_t sumOfSquares;
};

/// Rounds `factor` times the values to signed bytes, up to the padded length.
ByteSums roundToBytes(const float* values, std::size_t length, float factor, std::int8_t* bytes);

struct ScreeningProblem {
    Strided<const float> queries;
    const std::int32_t* querySums; ///< The sum of each query's bytes.
    std::size_t queryCount;
    /// Row r holds the 16 targets from 16 r on: for each group of four columns, a cache line with one slot per target.
    Strided<const float> targets;
    std::size_t targetCount;
    std::size_t slotCount; ///< The number of groups of four columns.
    std::size_t bucketCount;
};

/// Sets keys[i][b] to the largest key of query i among the targets whose index modulo `bucketCount` is b, or to 0 if
/// none is positive. The buckets replace a heap, whose branches would cost as much as the product.
void computeBucketMaxima(const ScreeningProblem& problem, Strided<float> keys);

/// Writes the target indices of the largest positive keys, and returns their number. It is at most `count`, and at
/// least 7/8 of it if enough keys are positive.
std::size_t selectLargestKeys(const float* keys, std::size_t bucketCount, std::size_t count, std::uint32_t* indices);

} // namespace sparselens::kernels
