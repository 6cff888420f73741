#include "core/inspect/coherence.h"

#include "core/data/eigen.h"

namespace sparselens {
namespace {

/// The mean cosine over all pairs of n unit vectors is (|their sum|^2 - n) / (n (n - 1)), so no pair is visited.
class MeanCosine {
public:
    MeanCosine(const Embedding& view, const Normalizer& normalizer)
        : view_(view), normalizer_(normalizer), row_(view.getDimensionCount()),
          sum_(Eigen::RowVectorXd::Zero(Eigen::Index(view.getDimensionCount()))) {}

    void add(std::string_view word) {
        const auto row = view_.words().find(word);
        if (!row)
            return;
        view_.copyRow(*row, row_);
        normalizer_.apply(row_);
        const auto values = asEigen(std::span(row_));
        if (const double length = values.cast<double>().norm(); length > 0) {
            sum_ += values.cast<double>() * (1 / length);
            ++count_;
        }
    }

    [[nodiscard]] std::size_t getCount() const { return count_; }
    [[nodiscard]] double computeValue() const {
        const auto n = double(count_);
        return (sum_.squaredNorm() - n) / (n * (n - 1));
    }

private:
    const Embedding& view_;
    const Normalizer& normalizer_;
    std::vector<float> row_;
    Eigen::RowVectorXd sum_;
    std::size_t count_ = 0;
};

} // namespace

Coherence computeViewCoherence(const Embedding& view, const Normalizer& normalizer, const Lexicon& words,
                               std::span<const Ranking> top, const TaskContext& task) {
    MeanCosine chance(view, normalizer);
    for (std::size_t row = 0; row < words.size(); ++row) {
        task.throwIfCancelled();
        chance.add(words[row]);
    }

    Coherence coherence(top.size());
    for (std::size_t dimension = 0; dimension < top.size(); ++dimension) {
        MeanCosine own(view, normalizer);
        for (std::size_t i = 0; i < top[dimension].size() && own.getCount() < coherenceWords; ++i)
            own.add(words[top[dimension][i].index]);
        if (own.getCount() >= 2)
            coherence[dimension] = own.computeValue() - chance.computeValue();
    }
    return coherence;
}

} // namespace sparselens
