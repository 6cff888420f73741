#include "core/factor/lasso.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <vector>

namespace sparselens {
namespace {

/// Over-relaxation saves steps, and keeps approximate codes from lagging behind the dictionary.
constexpr kernels::Relaxation roughRelaxation{1.3F, 0, 1.3F};
/// The more steps a word needs, the worse its atoms are conditioned, and the more over-relaxation helps.
constexpr kernels::Relaxation exactRelaxation{1.2F, 0.0025F, 1.65F};

/// Returns whether the step was truncated by a coordinate that reached zero.
bool takeNewtonStep(const kernels::Descent& problem, const std::vector<std::uint32_t>& support,
                    std::vector<float>& values) {
    const auto size = Eigen::Index(support.size());
    Eigen::MatrixXd gram(size, size);
    Eigen::VectorXd slope(size);
    for (Eigen::Index i = 0; i < size; ++i) {
        slope[i] = double(problem.correlations[support[i]]) - problem.lambda;
        for (Eigen::Index j = 0; j < size; ++j) {
            gram(j, i) = problem.gram[support[i]][support[j]];
            slope[i] -= gram(j, i) * values[j];
        }
    }
    // More atoms than columns make the matrix singular, and its float32 entries can make it slightly indefinite.
    gram.diagonal() *= 1 + 1e-5;
    const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> cholesky(gram);
    if (cholesky.info() != Eigen::Success)
        return false;
    const Eigen::VectorXd step = cholesky.solve(slope);

    double fraction = 1;
    Eigen::Index blocking = -1;
    for (Eigen::Index i = 0; i < size; ++i) {
        if (values[i] + fraction * step[i] < 0) {
            fraction = -values[i] / step[i];
            blocking = i;
        }
    }
    for (Eigen::Index i = 0; i < size; ++i)
        values[i] = i == blocking ? 0 : std::max(float(values[i] + fraction * step[i]), 0.0F);
    return blocking >= 0;
}

/// Moves a code's non-zeros to the minimum over those coordinates, dropping the ones that reach zero on the way.
void takeNewtonSteps(const kernels::Descent& problem, std::size_t atoms) {
    std::vector<std::uint32_t> support(atoms);
    std::vector<float> values(support.size());
    support.resize(kernels::finishDescent(problem, atoms, support.data(), values.data()).nonZeros);
    values.resize(support.size());

    constexpr int maxDrops = 8;
    for (int drops = 0; drops < maxDrops && takeNewtonStep(problem, support, values); ++drops) {
        std::size_t k = 0;
        std::erase_if(support, [&](std::uint32_t) { return values[k++] == 0; });
        std::erase(values, 0.0F);
    }
    kernels::startDescent(problem, {support, values}, atoms);
}

} // namespace

void solveLassos(std::span<const kernels::Descent> problems, std::size_t atoms, bool mayStopShort,
                 const TaskContext& task) {
    // Typical codes need a fraction of these steps. The cap bounds the cancellation latency of a round.
    const std::size_t steps = std::min(mayStopShort ? 2 * atoms + 50 : 8 * atoms + 200, 20'000'000 / atoms);
    // Only rounding error could prevent convergence for this long.
    constexpr int maxRounds = 1000;
    for (int round = 0; round < maxRounds; ++round) {
        task.throwIfCancelled();
        const unsigned unfinished =
            kernels::descend(problems, atoms, mayStopShort ? roughRelaxation : exactRelaxation, steps);
        if (unfinished == 0 || mayStopShort)
            return;
        for (std::size_t w = 0; w < problems.size(); ++w) {
            if ((unfinished >> w) & 1U)
                takeNewtonSteps(problems[w], atoms);
        }
    }
}

} // namespace sparselens
