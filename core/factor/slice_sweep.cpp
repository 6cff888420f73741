#include "core/factor/slice_sweep.h"

#include <hwy/cache_control.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/factor/slice_sweep.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/simd.h"

HWY_BEFORE_NAMESPACE();
namespace sparselens::kernels::HWY_NAMESPACE {

template <std::size_t Vectors>
void sweepVectors(const SparseMatrix& rowsByAtom, const AtomStep* steps, Strided<float> atoms, float* residuals) {
    constexpr std::size_t prefetchDistance = 8;
    const std::size_t atomCount = rowsByAtom.getRowCount();
    for (std::size_t j = 0; j < atomCount; ++j) {
        for (std::size_t k = 0; k < Vectors * lanes; k += floatsPerCacheLine)
            hwy::Prefetch(atoms[std::min(j + prefetchDistance, atomCount - 1)] + k);
        const SparseRow users = rowsByAtom.getRow(j);
        if (users.size() == 0)
            continue;
        Floats changes[Vectors];
#pragma GCC unroll 8
        for (std::size_t v = 0; v < Vectors; ++v)
            changes[v] = hn::Set(floats, -steps[j].multiplier) * hn::Load(floats, atoms[j] + v * lanes);
        for (std::size_t k = 0; k < users.size(); ++k) {
            const float* residual = residuals + users.columns[k] * sliceWidth;
#pragma GCC unroll 8
            for (std::size_t v = 0; v < Vectors; ++v)
                changes[v] =
                    hn::MulAdd(hn::Set(floats, users.values[k]), hn::Load(floats, residual + v * lanes), changes[v]);
        }
#pragma GCC unroll 8
        for (std::size_t v = 0; v < Vectors; ++v) {
            changes[v] *= hn::Set(floats, steps[j].step);
            hn::Store(hn::Load(floats, atoms[j] + v * lanes) + changes[v], floats, atoms[j] + v * lanes);
        }
        for (std::size_t k = 0; k < users.size(); ++k) {
            float* residual = residuals + users.columns[k] * sliceWidth;
            const Floats value = hn::Set(floats, users.values[k]);
#pragma GCC unroll 8
            for (std::size_t v = 0; v < Vectors; ++v)
                hn::Store(hn::NegMulAdd(value, changes[v], hn::Load(floats, residual + v * lanes)), floats,
                          residual + v * lanes);
        }
    }
}

void sweepSlice(const SparseMatrix& rowsByAtom, const AtomStep* steps, Strided<float> atoms, std::size_t width,
                float* residuals) {
    if (width > floatsPerCacheLine)
        sweepVectors<sliceWidth / lanes>(rowsByAtom, steps, atoms, residuals);
    else
        sweepVectors<floatsPerCacheLine / lanes>(rowsByAtom, steps, atoms, residuals);
}

} // namespace sparselens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sparselens::kernels {

HWY_EXPORT(sweepSlice);

void sweepSlice(const SparseMatrix& rowsByAtom, const AtomStep* steps, Strided<float> atoms, std::size_t width,
                float* residuals) {
    HWY_DYNAMIC_DISPATCH(sweepSlice)(rowsByAtom, steps, atoms, width, residuals);
}

} // namespace sparselens::kernels
#endif
