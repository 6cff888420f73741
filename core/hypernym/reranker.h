#pragma once

#include "core/hypernym/evidence.h"

namespace sparselens {

struct RerankerExample {
    std::array<float, evidenceFeatures> features;
    bool isRight = false;
    float weight = 1;
};

/// Scores a proposal's features with a few small neural networks, and averages their log-odds. Each is initialised to
/// the ridge regression's estimate, which therefore dominates when training data are scarce.
class Reranker {
public:
    static Reranker trainReranker(std::span<const RerankerExample> examples, std::uint64_t seed,
                                  const TaskContext& task);
    explicit Reranker(const RankerWeights& weights);

    [[nodiscard]] float computeProbability(const std::array<float, evidenceFeatures>& features) const;
    [[nodiscard]] RankerWeights getWeights() const;

private:
    Reranker() = default;

    Matrix scaling_;               ///< Each feature's mean and, in the next row, its inverse standard deviation.
    std::vector<Matrix> networks_; ///< A row for each input, a row of biases, and a row of output weights.
};

} // namespace sparselens
