#include "core/hypernym/reranker.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/numeric/padded_algebra.h"
#include "core/numeric/products.h"

#include <cmath>

namespace sparselens {
namespace {

constexpr std::size_t rerankerNetworks = 4;
constexpr std::size_t hiddenUnits = 32;
constexpr std::size_t rerankerInputs = evidenceFeatures + 1; ///< The last is always 1.
constexpr std::size_t outputRow = rerankerInputs;
constexpr std::size_t rerankerBatch = 256;
static_assert(hiddenUnits % floatsPerCacheLine == 0);

using RerankerFeatures = std::array<float, evidenceFeatures>;
using RerankerInput = std::array<float, rerankerInputs>;

float computeStartingLogOdds(const RerankerFeatures& features) {
    return 6 * features.front() - 3.5F;
}

RerankerInput scaleInput(const RerankerFeatures& features, const Matrix& scaling) {
    RerankerInput input{};
    for (std::size_t f = 0; f < features.size(); ++f)
        input[f] = std::clamp((features[f] - scaling(0, f)) * scaling(1, f), -10.0F, 10.0F);
    input.back() = 1;
    return input;
}

Matrix getScaling(std::span<const RerankerExample> examples) {
    Matrix scaling(2, evidenceFeatures);
    for (std::size_t f = 0; f < evidenceFeatures && !examples.empty(); ++f) {
        double mean = 0;
        double square = 0;
        for (const RerankerExample& example : examples) {
            mean += example.features[f] / double(examples.size());
            square += double(example.features[f]) * example.features[f] / double(examples.size());
        }
        scaling(0, f) = float(mean);
        scaling(1, f) = square - mean * mean > 1e-8 ? float(1 / std::sqrt(square - mean * mean)) : 0;
    }
    return scaling;
}

/// Adam on the weighted logistic loss, with a step size that decays to zero.
class NetworkTraining {
public:
    NetworkTraining(std::span<const RerankerExample> examples, std::span<const RerankerInput> inputs, Random random)
        : examples_(examples), inputs_(inputs), random_(random) {
        for (std::size_t i = 0; i < rerankerInputs; ++i)
            std::ranges::generate(weights_.getRow(i), [&] { return float(0.6 * (random_.drawUniform() - 0.5)); });
    }

    Matrix run(const TaskContext& task) {
        constexpr std::size_t epochs = 8;
        const std::size_t steps =
            examples_.empty() ? 0 : std::min<std::size_t>(epochs * examples_.size() / rerankerBatch, 6000);
        for (std::size_t step = 0; step < steps; ++step) {
            task.throwIfCancelled();
            findGradient();
            move(0.008F * float(steps - step) / float(steps) * std::min(float(step + 1) / 20, 1.0F), step + 1);
        }
        return makeUnpaddedMatrix(weights_);
    }

private:
    void findGradient() {
        std::array<std::size_t, rerankerBatch> drawn{};
        for (std::size_t b = 0; b < rerankerBatch; ++b) {
            drawn[b] = random_.drawBelow(examples_.size());
            for (std::size_t i = 0; i < rerankerInputs; ++i)
                batch_[b][i] = batchByInput_[i][b] = inputs_[drawn[b]][i];
        }
        kernels::multiply({rerankerBatch, rerankerInputs, hiddenUnits}, batch_.getView(0), weights_.getView(0),
                          hidden_.getView(0), kernels::Write::Replace);
        std::array<float, hiddenUnits> output{};
        std::array<float, hiddenUnits> outputGradient{};
        std::ranges::copy(weights_.getRow(outputRow), output.begin());
        for (std::size_t b = 0; b < rerankerBatch; ++b) {
            const RerankerExample& example = examples_[drawn[b]];
            float* hidden = hidden_[b];
            for (std::size_t u = 0; u < hiddenUnits; ++u)
                hidden[u] = std::max(hidden[u], 0.0F);
            const float logOdds =
                computeStartingLogOdds(example.features) + kernels::dot(hidden, output.data(), hiddenUnits);
            const float error =
                example.weight * (1 / (1 + std::exp(-logOdds)) - float(example.isRight)) / rerankerBatch;
            for (std::size_t u = 0; u < hiddenUnits; ++u) {
                outputGradient[u] += error * hidden[u];
                hidden[u] = float(hidden[u] > 0) * error * output[u];
            }
        }
        kernels::multiply({rerankerInputs, rerankerBatch, hiddenUnits}, batchByInput_.getView(0), hidden_.getView(0),
                          gradient_.getView(0), kernels::Write::Replace);
        std::ranges::copy(outputGradient, gradient_[outputRow]);
    }

    void move(float rate, std::size_t step) {
        const float decay = 15 / float(examples_.size());
        const float seen = 1 - std::pow(0.99F, float(step));
        for (std::size_t i = 0; i < weights_.getRowCount(); ++i) {
            for (std::size_t u = 0; u < hiddenUnits; ++u) {
                const float gradient = gradient_[i][u] + decay * weights_[i][u];
                momentum_[i][u] += 0.1F * (gradient - momentum_[i][u]);
                energy_[i][u] += 0.01F * (gradient * gradient + 1e-14F - energy_[i][u]);
                weights_[i][u] -= rate * momentum_[i][u] / std::sqrt(energy_[i][u] / seen);
            }
        }
    }

    std::span<const RerankerExample> examples_;
    std::span<const RerankerInput> inputs_;
    Random random_;
    PaddedMatrix weights_{rerankerInputs + 1, hiddenUnits};
    PaddedMatrix gradient_ = weights_;
    PaddedMatrix momentum_ = weights_;
    PaddedMatrix energy_ = weights_;
    PaddedMatrix batch_{rerankerBatch, rerankerInputs};
    PaddedMatrix batchByInput_{rerankerInputs, rerankerBatch};
    PaddedMatrix hidden_{rerankerBatch, hiddenUnits};
};

} // namespace

Reranker Reranker::trainReranker(std::span<const RerankerExample> examples, std::uint64_t seed,
                                 const TaskContext& task) {
    Reranker reranker;
    reranker.scaling_ = getScaling(examples);
    std::vector<RerankerInput> inputs;
    for (const RerankerExample& example : examples)
        inputs.push_back(scaleInput(example.features, reranker.scaling_));
    reranker.networks_.resize(rerankerNetworks);
    forEachBlockInParallel(rerankerNetworks, 1, [&](std::size_t network, std::size_t /*end*/) {
        reranker.networks_[network] = NetworkTraining(examples, inputs, Random(seed, network + 1)).run(task);
    });
    return reranker;
}

Reranker::Reranker(const RankerWeights& weights) : scaling_(weights.at("scaling")) {
    for (std::size_t network = 0; network < rerankerNetworks; ++network)
        networks_.push_back(weights.at("network" + std::to_string(network)));
}

RankerWeights Reranker::getWeights() const {
    RankerWeights weights{{"scaling", scaling_}};
    for (std::size_t network = 0; network < rerankerNetworks; ++network)
        weights["network" + std::to_string(network)] = networks_[network];
    return weights;
}

float Reranker::computeProbability(const RerankerFeatures& features) const {
    const RerankerInput input = scaleInput(features, scaling_);
    float logOdds = computeStartingLogOdds(features);
    for (const Matrix& network : networks_) {
        std::array<float, hiddenUnits> hidden{};
        for (std::size_t i = 0; i < rerankerInputs; ++i) {
            const float* weights = network.getRow(i).data();
            for (std::size_t u = 0; u < hiddenUnits; ++u)
                hidden[u] += input[i] * weights[u];
        }
        for (std::size_t u = 0; u < hiddenUnits; ++u)
            logOdds += std::max(hidden[u], 0.0F) * network(outputRow, u) / rerankerNetworks;
    }
    return 1 / (1 + std::exp(-logOdds));
}

} // namespace sparselens
