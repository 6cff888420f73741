#pragma once

#include "core/numeric/padded.h"

namespace sparselens::kernels {

/// The examples of one logistic regression. All arrays are rows of a PaddedMatrix.
struct Examples {
    const float* signedWeights; ///< Positive for the true class, negative for the other, zero if held out.
    float* margins;
    float* residuals;  ///< The loss's derivative by each margin.
    float* curvatures; ///< Its second derivative.
};

struct DirectionalDerivatives {
    float slope;
    float curvature;
    float totalCurvature; ///< The sum of the examples' curvatures.
};

/// Adds `step` times `direction` to the margins, updates the derivatives, and returns those along the direction.
DirectionalDerivatives updateMargins(const Examples& examples, const float* direction, float step, std::size_t length);

/// sum of weights * values^2
float sumWeightedSquares(const float* weights, const float* values, std::size_t length);

} // namespace sparselens::kernels
