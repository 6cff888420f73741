#include "core/numeric/dense_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/dense_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/simd.h"

HWY_BEFORE_NAMESPACE();
namespace sparselens::kernels::HWY_NAMESPACE {

template <class Real>
using RealTag = hn::CappedTag<Real, floatsPerCacheLine * sizeof(float) / sizeof(Real)>;
using Doubles = hn::Vec<RealTag<double>>;
constexpr RealTag<double> doubleTag;
constexpr std::size_t doubleLanes = hn::MaxLanes(doubleTag);
constexpr std::size_t panelVectors = 3;

std::size_t getPanelColumnBytes() {
    return panelVectors * doubleLanes * sizeof(double);
}

template <class Real>
HWY_INLINE void addPanelProductOf(ProductShape shape, const Real* left, const Real* right, double factor,
                                  Strided<double> out) {
    constexpr RealTag<Real> reals;
    constexpr std::size_t realLanes = hn::MaxLanes(reals);
    constexpr std::size_t panelRows = panelVectors * doubleLanes * sizeof(double) / sizeof(Real);
    constexpr std::size_t vectorCount = panelRows / realLanes;
    constexpr std::size_t tileHeight = std::min<std::size_t>(realLanes, lanes == 16 ? 8 : 4);
    constexpr std::size_t depth = 160; // This many columns of both panels stay in the L1 cache.
    for (std::size_t first = 0; first < shape.inner; first += depth) {
        const std::size_t last = std::min(first + depth, shape.inner);
        for (std::size_t i = 0; i < shape.rows; i += tileHeight) {
            hn::Vec<RealTag<Real>> sums[tileHeight * vectorCount];
#pragma GCC unroll 32
            for (auto& sum : sums)
                sum = hn::Zero(reals);
#pragma GCC unroll 2
            for (std::size_t k = first * panelRows; k < last * panelRows; k += panelRows) {
#pragma GCC unroll 32
                for (std::size_t t = 0; t < tileHeight * vectorCount; ++t)
                    sums[t] = hn::MulAdd(hn::Set(reals, left[k + i + t / vectorCount]),
                                         hn::Load(reals, right + k + t % vectorCount * realLanes), sums[t]);
            }
            HWY_ALIGN Real tile[tileHeight * panelRows];
#pragma GCC unroll 32
            for (std::size_t t = 0; t < tileHeight * vectorCount; ++t)
                hn::Store(sums[t], reals, tile + t * realLanes);
            for (std::size_t row = 0; row < std::min(tileHeight, shape.rows - i); ++row) {
                double* target = out[i + row];
                const auto addRow = [&](std::size_t count) HWY_ATTR {
                    for (std::size_t j = 0; j < count; ++j)
                        target[j] += factor * tile[row * panelRows + j];
                };
                shape.columns == panelRows ? addRow(panelRows) : addRow(shape.columns);
            }
        }
    }
}

void addFloatPanelProduct(ProductShape shape, const float* left, const float* right, double factor,
                          Strided<double> out) {
    addPanelProductOf(shape, left, right, factor, out);
}

void addDoublePanelProduct(ProductShape shape, const double* left, const double* right, double factor,
                           Strided<double> out) {
    addPanelProductOf(shape, left, right, factor, out);
}

/// One pass over `length` columns of some rows. If `HasDots`, dots[i] += rows[i] . vector. If `HasCombination`,
/// combination += factor * sum over i of weights[i] * rows[i].
template <std::size_t Rows, bool HasDots, bool HasCombination>
HWY_INLINE void sweepRows(Strided<const double> rows, std::size_t length, const double* vector, double* dots,
                          double factor, const double* weights, double* combination) {
    Doubles sums[Rows];
    Doubles scales[Rows];
    for (std::size_t i = 0; i < Rows; ++i) {
        sums[i] = hn::Zero(doubleTag);
        scales[i] = hn::Set(doubleTag, HasCombination ? factor * weights[i] : 0);
    }
    std::size_t j = 0;
    for (; j + doubleLanes <= length; j += doubleLanes) {
        const Doubles along = HasDots ? hn::LoadU(doubleTag, vector + j) : hn::Zero(doubleTag);
        Doubles total = HasCombination ? hn::LoadU(doubleTag, combination + j) : hn::Zero(doubleTag);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < Rows; ++i) {
            const Doubles values = hn::LoadU(doubleTag, rows[i] + j);
            sums[i] = hn::MulAdd(values, along, sums[i]);
            total = hn::MulAdd(values, scales[i], total);
        }
        if constexpr (HasCombination)
            hn::StoreU(total, doubleTag, combination + j);
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Rows; ++i) {
        if constexpr (HasDots)
            dots[i] += hn::GetLane(hn::SumOfLanes(doubleTag, sums[i]));
        for (std::size_t rest = j; rest < length; ++rest) {
            if constexpr (HasDots)
                dots[i] += rows[i][rest] * vector[rest];
            if constexpr (HasCombination)
                combination[rest] += factor * weights[i] * rows[i][rest];
        }
    }
}

/// Covers [begin, end) with groups of `Rows`, and the remainder with smaller ones.
template <std::size_t Rows>
HWY_INLINE void forRowGroups(std::size_t begin, std::size_t end, const auto& visit) {
    for (; begin + Rows <= end; begin += Rows)
        visit(std::integral_constant<std::size_t, Rows>(), begin);
    if constexpr (Rows > 1)
        forRowGroups<Rows / 2>(begin, end, visit);
}

void multiplyByVector(Strided<const double> rows, std::span<const double> vector, std::span<double> out) {
    std::ranges::fill(out, 0.0);
    forRowGroups<8>(0, out.size(), [&](auto count, std::size_t i) HWY_ATTR {
        sweepRows<count, true, false>(rows.getView(i, 0), vector.size(), vector.data(), &out[i], 0, nullptr, nullptr);
    });
}

void addCombination(double factor, std::span<const double> weights, Strided<const double> rows, std::span<double> out) {
    forRowGroups<4>(0, weights.size(), [&](auto count, std::size_t i) HWY_ATTR {
        sweepRows<count, false, true>(rows.getView(i, 0), out.size(), nullptr, nullptr, factor, &weights[i],
                                      out.data());
    });
}

void addSymmetricProduct(Strided<const double> lower, std::size_t begin, std::size_t end, const double* vector,
                         double* out) {
    forRowGroups<4>(begin, end, [&](auto count, std::size_t first) HWY_ATTR {
        sweepRows<count, true, true>(lower.getView(first, 0), first, vector, out + first, 1, vector + first, out);
        for (std::size_t i = first; i < first + count; ++i) {
            out[i] += lower[i][i] * vector[i];
            for (std::size_t j = first; j < i; ++j) {
                out[i] += lower[i][j] * vector[j];
                out[j] += lower[i][j] * vector[i];
            }
        }
    });
}

} // namespace sparselens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sparselens::kernels {

HWY_EXPORT(getPanelColumnBytes);
HWY_EXPORT(addFloatPanelProduct);
HWY_EXPORT(addDoublePanelProduct);
HWY_EXPORT(multiplyByVector);
HWY_EXPORT(addCombination);
HWY_EXPORT(addSymmetricProduct);

std::size_t getPanelColumnBytes() {
    return HWY_DYNAMIC_DISPATCH(getPanelColumnBytes)();
}

void addPanelProduct(ProductShape shape, const float* left, const float* right, double factor, Strided<double> out) {
    HWY_DYNAMIC_DISPATCH(addFloatPanelProduct)(shape, left, right, factor, out);
}

void addPanelProduct(ProductShape shape, const double* left, const double* right, double factor, Strided<double> out) {
    HWY_DYNAMIC_DISPATCH(addDoublePanelProduct)(shape, left, right, factor, out);
}

void multiplyByVector(Strided<const double> rows, std::span<const double> vector, std::span<double> out) {
    HWY_DYNAMIC_DISPATCH(multiplyByVector)(rows, vector, out);
}

void addCombination(double factor, std::span<const double> weights, Strided<const double> rows, std::span<double> out) {
    HWY_DYNAMIC_DISPATCH(addCombination)(factor, weights, rows, out);
}

void addSymmetricProduct(Strided<const double> lower, std::size_t begin, std::size_t end, const double* vector,
                         double* out) {
    HWY_DYNAMIC_DISPATCH(addSymmetricProduct)(lower, begin, end, vector, out);
}

} // namespace sparselens::kernels
#endif
