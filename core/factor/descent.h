#pragma once

// The inner loop of coding. Its arrays are rows of a PaddedMatrix, and are used up to the padded length.

#include "core/data/sparse_matrix.h"
#include "core/numeric/padded.h"

namespace sparselens::kernels {

inline constexpr std::size_t maxDescentLength = 1 << 14;

/// One word's problem: minimise 1/2 a G a - a c + lambda sum a over a >= 0.
struct Descent {
    Strided<const float> gram;    ///< G
    const float* inverseDiagonal; ///< 1 / G_jj
    const float* correlations;    ///< c
    float lambda;
    float tolerance; ///< Converged when no KKT violation exceeds this.
    float* code;     ///< a. All zeros between problems.
    float* slope;    ///< c - lambda - G a
    float* filters;  ///< Working memory.
};

/// Initialises a problem's code and slope from an initial estimate.
void startDescent(const Descent& problem, SparseRow guess, std::size_t length);

inline constexpr std::size_t maxInterleavedDescents = 6;

/// The over-relaxation factor. It starts at `first` and increases with each step.
struct Relaxation {
    float first;
    float rise;
    float last;
};

/// Greedy coordinate descent on up to maxInterleavedDescents independent problems, whose steps are interleaved for
/// pipelining. Returns a bit for each problem that did not converge within `maxSteps`. It can then be called again.
unsigned descend(std::span<const Descent> problems, std::size_t length, Relaxation relaxation, std::size_t maxSteps);

struct Solution {
    std::size_t nonZeros;
    float gain; ///< The decrease in the word's loss due to the code.
};

/// Moves a problem's non-zeros to the outputs.
Solution finishDescent(const Descent& problem, std::size_t length, std::uint32_t* columns, float* values);

} // namespace sparselens::kernels
