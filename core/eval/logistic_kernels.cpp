#include "core/eval/logistic_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/eval/logistic_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/simd.h"

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace sparselens::kernels::HWY_NAMESPACE {

DirectionalDerivatives updateMargins(const Examples& examples, const float* direction, float step, std::size_t length) {
    const Examples local = examples;
    const Floats one = hn::Set(floats, 1);
    Floats slope = hn::Zero(floats);
    Floats curvature = slope;
    Floats total = slope;
    for (std::size_t i = 0; i < length; i += lanes) {
        const Floats along = hn::Load(floats, direction + i);
        const Floats margin = hn::MulAdd(hn::Set(floats, step), along, hn::Load(floats, local.margins + i));
        const Floats weight = hn::Load(floats, local.signedWeights + i);
        // The bounds keep the exponential finite and its results away from slow subnormal numbers.
        const Floats correct =
            hn::Clamp(hn::Xor(margin, hn::And(weight, hn::SignBit(floats))), hn::Set(floats, -30), hn::Set(floats, 30));
        const Floats wrong = one / (one + hn::Exp(floats, correct));
        const Floats residual = hn::Neg(weight * wrong);
        const Floats bend = hn::Abs(residual) * (one - wrong);
        hn::Store(margin, floats, local.margins + i);
        hn::Store(residual, floats, local.residuals + i);
        hn::Store(bend, floats, local.curvatures + i);
        slope = hn::MulAdd(residual, along, slope);
        curvature = hn::MulAdd(bend, along * along, curvature);
        total += bend;
    }
    return {computeSum(slope), computeSum(curvature), computeSum(total)};
}

float sumWeightedSquares(const float* weights, const float* values, std::size_t length) {
    Floats sum = hn::Zero(floats);
    for (std::size_t i = 0; i < length; i += lanes) {
        const Floats value = hn::Load(floats, values + i);
        sum = hn::MulAdd(hn::Load(floats, weights + i), value * value, sum);
    }
    return computeSum(sum);
}

} // namespace sparselens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sparselens::kernels {

HWY_EXPORT(updateMargins);
HWY_EXPORT(sumWeightedSquares);

DirectionalDerivatives updateMargins(const Examples& examples, const float* direction, float step, std::size_t length) {
    return HWY_DYNAMIC_DISPATCH(updateMargins)(examples, direction, step, length);
}

float sumWeightedSquares(const float* weights, const float* values, std::size_t length) {
    return HWY_DYNAMIC_DISPATCH(sumWeightedSquares)(weights, values, length);
}

} // namespace sparselens::kernels
#endif
