#include "core/factor/deflation.h"

#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/factor/deflation.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/simd.h"

HWY_BEFORE_NAMESPACE();
namespace sparselens::kernels::HWY_NAMESPACE {

BestAtom findBestAtom(const PoolArrays& pool) {
    Floats bestGains = hn::Zero(floats);
    Integers bestIndices = hn::Zero(integers);
    Integers indices = hn::Iota(integers, 0);
    for (std::size_t j = 0; j < getPaddedLength(pool.length); j += lanes, indices += hn::Set(integers, lanes)) {
        const Floats square = hn::Load(floats, pool.squares + j);
        const Floats correlation = hn::Max(hn::Load(floats, pool.correlations + j), hn::Zero(floats));
        const Floats gain =
            hn::IfThenElseZero(square > hn::Load(floats, pool.floors + j), correlation * correlation / square);
        bestIndices = hn::IfThenElse(hn::RebindMask(integers, gain > bestGains), indices, bestIndices);
        bestGains = hn::Max(bestGains, gain);
    }
    const Floats best = hn::MaxOfLanes(floats, bestGains);
    const Integers candidates =
        hn::IfThenElse(hn::RebindMask(integers, bestGains == best), bestIndices, hn::Set(integers, INT32_MAX));
    return {std::size_t(hn::GetLane(hn::MinOfLanes(integers, candidates))), hn::GetLane(best)};
}

void deflatePool(const PoolArrays& pool, const float* products, float coordinate, float sign) {
    const PoolArrays local = pool; // A copy, which stores cannot alias.
    for (std::size_t j = 0; j < getPaddedLength(local.length); j += lanes) {
        const Floats product = hn::Load(floats, products + j);
        const Floats signedProduct = hn::Set(floats, sign) * product;
        hn::Store(hn::NegMulAdd(signedProduct, hn::Set(floats, coordinate), hn::Load(floats, local.correlations + j)),
                  floats, local.correlations + j);
        hn::Store(hn::NegMulAdd(signedProduct, product, hn::Load(floats, local.squares + j)), floats,
                  local.squares + j);
    }
}

} // namespace sparselens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sparselens::kernels {

HWY_EXPORT(findBestAtom);
HWY_EXPORT(deflatePool);

BestAtom findBestAtom(const PoolArrays& pool) {
    return HWY_DYNAMIC_DISPATCH(findBestAtom)(pool);
}

void deflatePool(const PoolArrays& pool, const float* products, float coordinate, float sign) {
    HWY_DYNAMIC_DISPATCH(deflatePool)(pool, products, coordinate, sign);
}

} // namespace sparselens::kernels
#endif
