// These two passes make GCC spill a tile of integer sums to memory.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-pre", "no-tree-ter")
#endif

#include "core/numeric/screening.h"

#include <algorithm>
#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/screening.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/simd.h"

HWY_BEFORE_NAMESPACE();
namespace sparselens::kernels::HWY_NAMESPACE {

HWY_INLINE Integers loadIntegers(const float* slots) {
    return hn::BitCast(integers, hn::Load(floats, slots));
}

/// Adds the four products of unsigned and signed bytes in each lane to the lane's two 16-bit halves.
HWY_INLINE Integers addByteProducts(Integers sums, Integers unsignedBytes, Integers signedBytes) {
    // Highway 1.0 has no operation for the x86 instruction.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    return {_mm512_add_epi16(sums.raw, _mm512_maddubs_epi16(unsignedBytes.raw, signedBytes.raw))};
#elif HWY_ARCH_X86 && HWY_TARGET == HWY_AVX2
    return {_mm256_add_epi16(sums.raw, _mm256_maddubs_epi16(unsignedBytes.raw, signedBytes.raw))};
#elif HWY_TARGET == HWY_SCALAR
    auto sum = std::uint32_t(hn::GetLane(sums));
    for (int shift = 0; shift < 32; shift += 8)
        sum += std::uint32_t(std::uint8_t(hn::GetLane(unsignedBytes) >> shift) *
                             std::int8_t(hn::GetLane(signedBytes) >> shift));
    return hn::Set(integers, std::int32_t(sum & 0xffffU));
#else
    constexpr hn::Repartition<std::int16_t, FloatTag> halves;
    const auto left = hn::BitCast(halves, unsignedBytes);
    const auto right = hn::BitCast(halves, signedBytes);
    const auto lowByte = hn::Set(halves, 0xff);
    const auto low = (left & lowByte) * hn::ShiftRight<8>(hn::ShiftLeft<8>(right));
    const auto high = (hn::ShiftRight<8>(left) & lowByte) * hn::ShiftRight<8>(right);
    return hn::BitCast(integers, hn::BitCast(halves, sums) + low + high);
#endif
}

Magnitudes measureMagnitudes(const float* values, std::size_t length) {
    Floats squares = hn::Zero(floats);
    Floats maxima = hn::Zero(floats);
    for (std::size_t j = 0; j < getPaddedLength(length); j += lanes) {
        const Floats value = hn::Load(floats, values + j);
        squares = hn::MulAdd(value, value, squares);
        maxima = hn::Max(maxima, hn::Abs(value));
    }
    return {std::sqrt(computeSum(squares)), hn::GetLane(hn::MaxOfLanes(floats, maxima))};
}

ByteSums roundToBytes(const float* values, std::size_t length, float factor, std::int8_t* bytes) {
    constexpr hn::Rebind<std::int8_t, FloatTag> byteTag;
    Integers sums = hn::Zero(integers);
    Integers squares = hn::Zero(integers);
    for (std::size_t j = 0; j < getPaddedLength(length); j += lanes) {
        const Integers rounded = hn::NearestInt(hn::Load(floats, values + j) * hn::Set(floats, factor));
        hn::StoreU(hn::DemoteTo(byteTag, rounded), byteTag, bytes + j);
        sums += rounded;
        squares += rounded * rounded;
    }
    return {hn::GetLane(hn::SumOfLanes(integers, sums)), hn::GetLane(hn::SumOfLanes(integers, squares))};
}

constexpr std::size_t screenVectors = lanes == 16 ? 4 : 2;

HWY_NOINLINE void screenTile(const ScreeningProblem& problem, std::size_t query, std::size_t target,
                             Strided<float> keys) {
    constexpr std::size_t tileSize = screenedQueryMultiple * screenVectors;
    const Strided<const float> queries = problem.queries.getView(query, 0);
    const float* targets[screenVectors];
    for (std::size_t v = 0; v < screenVectors; ++v) {
        const std::size_t index = target + v * lanes;
        targets[v] = problem.targets[index / floatsPerCacheLine] + index % floatsPerCacheLine;
    }
    Integers sums[tileSize];
#pragma GCC unroll 32
    for (std::size_t t = 0; t < tileSize; ++t)
        sums[t] = hn::Set(integers, (-targetByteOffset * problem.querySums[query + t / screenVectors]) & 0xffff);
    const std::size_t slotCount = problem.slotCount;
    for (std::size_t k = 0; k < slotCount; ++k) {
#pragma GCC unroll 32
        for (std::size_t t = 0; t < tileSize; ++t)
            sums[t] = addByteProducts(sums[t], loadIntegers(targets[t % screenVectors] + k * floatsPerCacheLine),
                                      hn::BitCast(integers, hn::Set(floats, queries[t / screenVectors][k])));
    }
#pragma GCC unroll 32
    for (std::size_t t = 0; t < tileSize; ++t) {
        constexpr hn::RebindToUnsigned<FloatTag> words;
        const auto halves = hn::BitCast(words, sums[t]);
        const Integers product =
            hn::BitCast(integers, halves + hn::ShiftLeft<16>(halves)) & hn::Set(integers, ~keyIndexMask);
        const std::size_t offset = t % screenVectors * lanes;
        const Integers key = product | (hn::Iota(integers, 0) + hn::Set(integers, std::int32_t(target + offset)));
        float* out = keys[t / screenVectors] + offset;
        hn::Store(hn::BitCast(floats, hn::Max(key, loadIntegers(out))), floats, out);
    }
}

void computeBucketMaxima(const ScreeningProblem& problem, Strided<float> keys) {
    for (std::size_t query = 0; query < problem.queryCount; ++query)
        std::fill_n(keys[query], problem.bucketCount, 0.0F);
    for (std::size_t target = 0; target < problem.targetCount; target += screenVectors * lanes) {
        const std::size_t bucket = target % problem.bucketCount;
        for (std::size_t query = 0; query < problem.queryCount; query += screenedQueryMultiple)
            screenTile(problem, query, target, keys.getView(query, bucket));
    }
}

HWY_INLINE std::size_t countKeysAbove(const float* keys, std::size_t bucketCount, std::int32_t threshold) {
    Integers count = hn::Zero(integers);
    for (std::size_t b = 0; b < bucketCount; b += lanes)
        count -= hn::VecFromMask(integers, loadIntegers(keys + b) > hn::Set(integers, threshold));
    return std::size_t(hn::GetLane(hn::SumOfLanes(integers, count)));
}

std::size_t selectLargestKeys(const float* keys, std::size_t bucketCount, std::size_t count, std::uint32_t* indices) {
    std::int32_t threshold = keyIndexMask;
    if (countKeysAbove(keys, bucketCount, threshold) > count) {
        Integers maxima = hn::Zero(integers);
        for (std::size_t b = 0; b < bucketCount; b += lanes)
            maxima = hn::Max(maxima, loadIntegers(keys + b));
        // Bisection. The keys are distinct, so some threshold selects exactly `count` of them.
        for (std::int32_t low = threshold, high = hn::GetLane(hn::MaxOfLanes(integers, maxima));;) {
            threshold = low + (high - low + 1) / 2;
            const std::size_t above = countKeysAbove(keys, bucketCount, threshold);
            if (above <= count && above >= count - count / 8)
                break;
            (above > count ? low : high) = threshold;
        }
    }
    std::size_t selected = 0;
    forEachTrueLane(
        bucketCount, [&](std::size_t b) HWY_ATTR { return loadIntegers(keys + b) > hn::Set(integers, threshold); },
        [&](std::size_t b) { indices[selected++] = std::bit_cast<std::int32_t>(keys[b]) & keyIndexMask; });
    return selected;
}

} // namespace sparselens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sparselens::kernels {

HWY_EXPORT(measureMagnitudes);
HWY_EXPORT(roundToBytes);
HWY_EXPORT(computeBucketMaxima);
HWY_EXPORT(selectLargestKeys);

Magnitudes measureMagnitudes(const float* values, std::size_t length) {
    return HWY_DYNAMIC_DISPATCH(measureMagnitudes)(values, length);
}

ByteSums roundToBytes(const float* values, std::size_t length, float factor, std::int8_t* bytes) {
    return HWY_DYNAMIC_DISPATCH(roundToBytes)(values, length, factor, bytes);
}

void computeBucketMaxima(const ScreeningProblem& problem, Strided<float> keys) {
    HWY_DYNAMIC_DISPATCH(computeBucketMaxima)(problem, keys);
}

std::size_t selectLargestKeys(const float* keys, std::size_t bucketCount, std::size_t count, std::uint32_t* indices) {
    return HWY_DYNAMIC_DISPATCH(selectLargestKeys)(keys, bucketCount, count, indices);
}

} // namespace sparselens::kernels
#endif
