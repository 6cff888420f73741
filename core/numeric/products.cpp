// These two passes make GCC spill a tile of integer sums to memory, which cancels the speed-up from quantisation.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-pre", "no-tree-ter")
#endif

#include "core/numeric/products.h"

#include <algorithm>
#include <array>
#include <bit>

#define HWY_WANT_AVX3_DL
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/products.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/simd.h"

HWY_BEFORE_NAMESPACE();
namespace sparselens::kernels::HWY_NAMESPACE {

// A tile of sums, a row of the right factor and one broadcast value must fit the registers: 32 or 16.
constexpr std::size_t tileRows = 6;
constexpr std::size_t tileVectors = lanes == 16 ? 4 : 2;

struct FloatSum {
    Floats sum;

    HWY_INLINE void clear() { sum = hn::Zero(floats); }
    HWY_INLINE void add(const float* left, Floats right) { sum = hn::MulAdd(hn::Set(floats, *left), right, sum); }
    [[nodiscard]] HWY_INLINE Floats total(const float* /*factors*/, std::size_t /*row*/) const { return sum; }
};

struct PairSum {
    Integers sum;

    HWY_INLINE void clear() { sum = hn::Zero(integers); }
    HWY_INLINE void add(const float* left, Floats right) { add(hn::Set(floats, *left), right); }
    HWY_INLINE void add(Floats left, Floats right) {
#if HWY_TARGET == HWY_SCALAR
        const auto [a, b] = std::bit_cast<std::array<std::int16_t, 2>>(hn::GetLane(left));
        const auto [c, d] = std::bit_cast<std::array<std::int16_t, 2>>(hn::GetLane(right));
        sum += hn::Set(integers, a * c + b * d);
#elif HWY_TARGET == HWY_AVX3_DL && defined(__GNUC__)
        // Highway 1.0 has no name for the instruction that does both steps below.
        asm("vpdpwssd %2, %1, %0" : "+v"(sum.raw) : "v"(left.raw), "v"(right.raw));
#else
        constexpr hn::Repartition<std::int16_t, FloatTag> halves;
        auto odd = hn::Zero(integers);
        const auto even = hn::ReorderWidenMulAccumulate(integers, hn::BitCast(halves, left), hn::BitCast(halves, right),
                                                        hn::Zero(integers), odd);
        sum += hn::RearrangeToOddPlusEven(even, odd);
#endif
    }
    [[nodiscard]] HWY_INLINE Floats total(const float* factors, std::size_t row) const {
        return hn::ConvertTo(floats, sum) * hn::Set(floats, factors[row]);
    }
};

struct Operands {
    Strided<const float> left;
    const float* factors;
    Strided<const float> right;
    Strided<float> out;
    Write write;
};

template <class Sum, std::size_t Rows, std::size_t Vectors>
HWY_NOINLINE void multiplyTile(std::size_t inner, const Operands& all, std::size_t i, std::size_t j) {
    const Strided<const float> left = all.left.getView(i, 0);
    const Strided<const float> right = all.right.getView(0, j);
    Sum sums[Rows * Vectors];
#pragma GCC unroll 32
    for (Sum& sum : sums)
        sum.clear();
    for (std::size_t k = 0; k < inner; ++k) {
#pragma GCC unroll 32
        for (std::size_t t = 0; t < Rows * Vectors; ++t)
            sums[t].add(left[t / Vectors] + k, hn::Load(floats, right[k] + t % Vectors * lanes));
    }
    const Operands local = all; // A copy, which stores cannot alias.
#pragma GCC unroll 32
    for (std::size_t t = 0; t < Rows * Vectors; ++t) {
        float* out = local.out[i + t / Vectors] + j + t % Vectors * lanes;
        const Floats total = sums[t].total(local.factors, i + t / Vectors);
        hn::Store(local.write == Write::Add ? total + hn::Load(floats, out) : total, floats, out);
    }
}

/// Covers the columns from `j` on with tiles of `Vectors`, and the remainder with narrower ones.
template <class Sum, std::size_t Vectors>
void multiplyPanels(ProductShape shape, const Operands& operands, std::size_t j) {
    for (; j + Vectors * lanes <= shape.columns; j += Vectors * lanes) {
        std::size_t i = 0;
        for (; i + tileRows <= shape.rows; i += tileRows)
            multiplyTile<Sum, tileRows, Vectors>(shape.inner, operands, i, j);
        for (; i < shape.rows; ++i)
            multiplyTile<Sum, 1, Vectors>(shape.inner, operands, i, j);
    }
    if constexpr (Vectors > 1)
        multiplyPanels<Sum, Vectors - 1>(shape, operands, j);
}

template <class Sum>
void multiplyWith(ProductShape shape, const Operands& all) {
    constexpr std::size_t depth = 128; // A panel of this many rows stays in the L1 cache.
    for (std::size_t k = 0; k == 0 || k < shape.inner; k += depth) {
        multiplyPanels<Sum, tileVectors>(
            {shape.rows, std::min(depth, shape.inner - k), getPaddedLength(shape.columns)},
            {all.left.getView(0, k), all.factors, all.right.getView(k, 0), all.out, k == 0 ? all.write : Write::Add},
            0);
    }
}

void multiply(ProductShape shape, Strided<const float> left, Strided<const float> right, Strided<float> out,
              Write write) {
    multiplyWith<FloatSum>(shape, {left, nullptr, right, out, write});
}

void multiplyRounded(ProductShape shape, Strided<const float> left, const float* factors, Strided<const float> right,
                     Strided<float> out, Write write) {
    multiplyWith<PairSum>(shape, {left, factors, right, out, write});
}

/// The sums of the lanes of four vectors, times `factor`.
HWY_INLINE void storeLaneSums(const PairSum* sums, float factor, float* out) {
#if HWY_ARCH_X86 && HWY_TARGET == HWY_AVX2
    // Highway 1.0 has no pairwise addition, which reduces four vectors at the cost of one.
    const __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0].sum.raw, sums[1].sum.raw),
                                             _mm256_hadd_epi32(sums[2].sum.raw, sums[3].sum.raw));
    constexpr hn::Half<FloatTag> four;
    const hn::Half<std::remove_const_t<decltype(integers)>> fourIntegers;
    const auto totals = hn::LowerHalf(fourIntegers, Integers{halves}) + hn::UpperHalf(fourIntegers, Integers{halves});
    hn::StoreU(hn::ConvertTo(four, totals) * hn::Set(four, factor), four, out);
#else
    for (std::size_t t = 0; t < 4; ++t)
        out[t] = factor * float(hn::GetLane(hn::SumOfLanes(integers, sums[t].sum)));
#endif
}

template <std::size_t Rows>
HWY_NOINLINE void dotRoundedTile(const float* const* left, const float* const* right, std::size_t length, float factor,
                                 Strided<float> out) {
    constexpr std::size_t columnCount = 4;
    PairSum sums[Rows * columnCount];
#pragma GCC unroll 16
    for (PairSum& sum : sums)
        sum.clear();
    for (std::size_t k = 0; k < length; k += lanes) {
#pragma GCC unroll 16
        for (std::size_t t = 0; t < Rows * columnCount; ++t)
            sums[t].add(hn::Load(floats, left[t % Rows] + k), hn::Load(floats, right[t / Rows] + k));
    }
#pragma GCC unroll 16
    for (std::size_t t = 0; t < Rows * columnCount; t += 4) {
        const std::size_t row = t / 4;
        const PairSum four[]{sums[row], sums[Rows + row], sums[2 * Rows + row], sums[3 * Rows + row]};
        storeLaneSums(four, factor, out[row]);
    }
}

void dotRounded(std::span<const float* const> left, std::span<const float* const> right, std::size_t pairCount,
                float factor, Strided<float> out) {
    const std::size_t length = getPaddedLength(pairCount);
    for (std::size_t j = 0; j < right.size(); j += 4) {
        std::array<const float*, 4> columns{};
        for (std::size_t t = 0; t < columns.size(); ++t)
            columns[t] = right[std::min(j + t, right.size() - 1)];
        std::size_t i = 0;
        for (; i + 2 <= left.size(); i += 2)
            dotRoundedTile<2>(&left[i], columns.data(), length, factor, out.getView(i, j));
        if (i < left.size())
            dotRoundedTile<1>(&left[i], columns.data(), length, factor, out.getView(i, j));
    }
}

void roundToPairs(const float* values, std::size_t length, float factor, float* pairs) {
    const auto roundedAt = [&](std::size_t j) HWY_ATTR {
        return j < length ? hn::NearestInt(hn::Load(floats, values + j) * hn::Set(floats, factor)) : hn::Zero(integers);
    };
    for (std::size_t line = 0; 2 * line < length; line += floatsPerCacheLine) {
        for (std::size_t k = 0; k < floatsPerCacheLine; k += lanes) {
            const auto high = hn::ShiftLeft<16>(roundedAt(2 * line + k));
            const auto low = roundedAt(2 * line + floatsPerCacheLine + k) & hn::Set(integers, 0xffff);
            hn::Store(hn::BitCast(floats, high | low), floats, pairs + line + k);
        }
    }
}

void unpackPairs(Strided<const float> pairs, std::span<const float> units, std::size_t length, Strided<float> out) {
    for (std::size_t i = 0; i < units.size(); ++i) {
        const Floats unit = hn::Set(floats, units[i] * 0x1p-16F);
        for (std::size_t line = 0; 2 * line < length; line += floatsPerCacheLine) {
            for (std::size_t k = 0; k < floatsPerCacheLine; k += lanes) {
                const auto both = hn::BitCast(integers, hn::Load(floats, pairs[i] + line + k));
                float* high = out[i] + 2 * line + k;
                hn::Store(unit * hn::ConvertTo(floats, both & hn::Set(integers, ~0xffff)), floats, high);
                hn::Store(unit * hn::ConvertTo(floats, hn::ShiftLeft<16>(both)), floats, high + floatsPerCacheLine);
            }
        }
    }
}

/// Adds `finish` of each vector of weighted sums to `out`.
template <std::size_t Vectors>
HWY_INLINE void addWeightedRows(SparseRow weights, Strided<const float> rows, float* out, const auto& finish) {
    Floats sums[Vectors];
#pragma GCC unroll 16
    for (Floats& sum : sums)
        sum = hn::Zero(floats);
    for (std::size_t k = 0; k < weights.size(); ++k) {
        const Floats weight = hn::Set(floats, weights.values[k]);
        const float* row = rows[weights.columns[k]];
#pragma GCC unroll 16
        for (std::size_t v = 0; v < Vectors; ++v)
            sums[v] = hn::MulAdd(weight, hn::Load(floats, row + v * lanes), sums[v]);
    }
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Vectors; ++v)
        hn::Store(finish(sums[v]) + hn::Load(floats, out + v * lanes), floats, out + v * lanes);
}

/// Covers the columns from `j` on with panels of `Vectors`, and the remainder with a narrower one.
template <std::size_t Vectors>
HWY_INLINE void forPanels(std::size_t j, std::size_t length, const auto& visit) {
    for (; j + Vectors * lanes <= length; j += Vectors * lanes)
        visit(std::integral_constant<std::size_t, Vectors>(), j);
    if constexpr (Vectors > 1) {
        if (j < length)
            forPanels<Vectors - 1>(j, length, visit);
    }
}

void addRows(SparseRow weights, float factor, Strided<const float> rows, std::size_t length, float* out) {
    const auto scaled = [factor](Floats sum) HWY_ATTR { return hn::Set(floats, factor) * sum; };
    forPanels<14>(0, getPaddedLength(length), [&](auto vectors, std::size_t j) HWY_ATTR {
        addWeightedRows<vectors>(weights, rows.getView(0, j), out + j, scaled);
    });
}

void addSparseProduct(const SparseMatrix& left, std::span<const std::uint32_t> listed, Strided<const float> right,
                      std::size_t length, Strided<float> out, float rounder) {
    const auto rounded = [rounder](Floats sum)
                             HWY_ATTR { return (sum + hn::Set(floats, rounder)) - hn::Set(floats, rounder); };
    forPanels<8>(0, getPaddedLength(length), [&](auto vectors, std::size_t j) HWY_ATTR {
        for (const std::uint32_t i : listed)
            addWeightedRows<vectors>(left.getRow(i), right.getView(0, j), out[i] + j, rounded);
    });
}

float mix(float firstFactor, const float* first, float secondFactor, const float* second, std::size_t length,
          float* out) {
    Floats squares = hn::Zero(floats);
    for (std::size_t j = 0; j < getPaddedLength(length); j += lanes) {
        const Floats mixed = hn::MulAdd(hn::Set(floats, firstFactor), hn::Load(floats, first + j),
                                        hn::Set(floats, secondFactor) * hn::Load(floats, second + j));
        hn::Store(mixed, floats, out + j);
        squares = hn::MulAdd(mixed, mixed, squares);
    }
    return computeSum(squares);
}

template <std::size_t Rows, std::size_t Columns>
HWY_NOINLINE void addDotTile(std::size_t length, Strided<const double> left, Strided<const double> right,
                             Strided<double> out) {
    constexpr hn::CappedTag<double, floatsPerCacheLine / 2> doubles;
    hn::Vec<decltype(doubles)> sums[Rows * Columns];
#pragma GCC unroll 16
    for (auto& sum : sums)
        sum = hn::Zero(doubles);
    std::size_t k = 0;
    for (; k + hn::Lanes(doubles) <= length; k += hn::Lanes(doubles)) {
#pragma GCC unroll 16
        for (std::size_t t = 0; t < Rows * Columns; ++t)
            sums[t] = hn::MulAdd(hn::LoadU(doubles, left[t / Columns] + k), hn::LoadU(doubles, right[t % Columns] + k),
                                 sums[t]);
    }
#pragma GCC unroll 16
    for (std::size_t t = 0; t < Rows * Columns; ++t) {
        double sum = hn::GetLane(hn::SumOfLanes(doubles, sums[t]));
        for (std::size_t rest = k; rest < length; ++rest)
            sum += left[t / Columns][rest] * right[t % Columns][rest];
        out[t / Columns][t % Columns] += sum;
    }
}

void addDotProducts(ProductShape shape, const double* left, const double* right, Strided<double> out) {
    constexpr std::size_t rows = 4;
    constexpr std::size_t columns = lanes == 16 ? 4 : 2;
    constexpr std::size_t depth = 512;
    for (std::size_t k = 0; k < shape.inner; k += depth) {
        for (std::size_t j = 0; j < shape.columns;) {
            const bool isWide = j + columns <= shape.columns;
            for (std::size_t i = 0; i < shape.rows;) {
                const bool isTall = i + rows <= shape.rows;
                const auto tile = isTall ? (isWide ? addDotTile<rows, columns> : addDotTile<rows, 1>)
                                         : (isWide ? addDotTile<1, columns> : addDotTile<1, 1>);
                tile(std::min(depth, shape.inner - k), {left + i * shape.inner + k, shape.inner},
                     {right + j * shape.inner + k, shape.inner}, out.getView(i, j));
                i += isTall ? rows : 1;
            }
            j += isWide ? columns : 1;
        }
    }
}

float dot(const float* left, const float* right, std::size_t length) {
    Floats sums = hn::Zero(floats);
    std::size_t j = 0;
    for (; j + lanes <= length; j += lanes)
        sums = hn::MulAdd(hn::LoadU(floats, left + j), hn::LoadU(floats, right + j), sums);
    float sum = computeSum(sums);
    for (; j < length; ++j)
        sum += left[j] * right[j];
    return sum;
}

} // namespace sparselens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sparselens::kernels {

HWY_EXPORT(multiply);
HWY_EXPORT(multiplyRounded);
HWY_EXPORT(dotRounded);
HWY_EXPORT(roundToPairs);
HWY_EXPORT(unpackPairs);
HWY_EXPORT(addRows);
HWY_EXPORT(addSparseProduct);
HWY_EXPORT(mix);
HWY_EXPORT(addDotProducts);
HWY_EXPORT(dot);

void multiply(ProductShape shape, Strided<const float> left, Strided<const float> right, Strided<float> out,
              Write write) {
    HWY_DYNAMIC_DISPATCH(multiply)(shape, left, right, out, write);
}

void multiplyRounded(ProductShape shape, Strided<const float> left, const float* factors, Strided<const float> right,
                     Strided<float> out, Write write) {
    HWY_DYNAMIC_DISPATCH(multiplyRounded)(shape, left, factors, right, out, write);
}

void dotRounded(std::span<const float* const> left, std::span<const float* const> right, std::size_t pairCount,
                float factor, Strided<float> out) {
    HWY_DYNAMIC_DISPATCH(dotRounded)(left, right, pairCount, factor, out);
}

void roundToPairs(const float* values, std::size_t length, float factor, float* pairs) {
    HWY_DYNAMIC_DISPATCH(roundToPairs)(values, length, factor, pairs);
}

void unpackPairs(Strided<const float> pairs, std::span<const float> units, std::size_t length, Strided<float> out) {
    HWY_DYNAMIC_DISPATCH(unpackPairs)(pairs, units, length, out);
}

void addRows(SparseRow weights, float factor, Strided<const float> rows, std::size_t length, float* out) {
    HWY_DYNAMIC_DISPATCH(addRows)(weights, factor, rows, length, out);
}

void addSparseProduct(const SparseMatrix& left, std::span<const std::uint32_t> listed, Strided<const float> right,
                      std::size_t length, Strided<float> out, float rounder) {
    HWY_DYNAMIC_DISPATCH(addSparseProduct)(left, listed, right, length, out, rounder);
}

float mix(float firstFactor, const float* first, float secondFactor, const float* second, std::size_t length,
          float* out) {
    return HWY_DYNAMIC_DISPATCH(mix)(firstFactor, first, secondFactor, second, length, out);
}

void addDotProducts(ProductShape shape, const double* left, const double* right, Strided<double> out) {
    HWY_DYNAMIC_DISPATCH(addDotProducts)(shape, left, right, out);
}

float dot(const float* left, const float* right, std::size_t length) {
    return HWY_DYNAMIC_DISPATCH(dot)(left, right, length);
}

} // namespace sparselens::kernels
#endif
