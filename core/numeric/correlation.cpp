#include "core/numeric/correlation.h"

#include "core/base/parallel.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sparselens {
namespace {

auto mapValues(std::span<const double> values) {
    return Eigen::Map<const Eigen::VectorXd>(values.data(), Eigen::Index(values.size()));
}

/// Counts, in logarithmic time, how many of the levels added so far lie below a level.
class LevelCounts {
public:
    explicit LevelCounts(std::size_t levels) : tree_(levels + 1) {}

    void add(std::size_t level) {
        for (std::size_t node = level + 1; node < tree_.size(); node += node & -node)
            ++tree_[node];
    }

    [[nodiscard]] std::int64_t countBelow(std::size_t level) const {
        std::int64_t count = 0;
        for (std::size_t node = level; node > 0; node &= node - 1)
            count += tree_[node];
        return count;
    }

private:
    std::vector<std::uint32_t> tree_;
};

/// Fills `order` with the values' indices, by bins of equal width from the lowest. Returns where each bin starts, and
/// the end.
std::vector<std::uint32_t> orderByBins(std::span<const double> values, std::span<std::uint32_t> order) {
    const std::size_t bins = std::min<std::size_t>(values.size(), 1 << 16);
    const double lowest = mapValues(values).minCoeff();
    const double scale = double(bins) / (mapValues(values).maxCoeff() - lowest);
    const auto getBin = [&](double value) {
        // Where the range is zero or infinite, this can be NaN, which goes last.
        const double index = (value - lowest) * scale;
        return index >= 0 && index < double(bins) ? std::size_t(index) : bins - 1;
    };
    std::vector<std::uint32_t> starts(bins + 1);
    for (const double value : values)
        ++starts[getBin(value)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (auto i = std::uint32_t(values.size()); i-- > 0;)
        order[--starts[getBin(values[i])]] = i;
    return starts;
}

} // namespace

double computeMean(std::span<const double> values) {
    return values.empty() ? 0 : mapValues(values).mean();
}

double computeDot(std::span<const double> left, std::span<const double> right) {
    return mapValues(left).dot(mapValues(right));
}

bool scaleToUnit(std::span<double> values) {
    const double length = mapValues(values).norm();
    for (double& value : values)
        value = length > 0 ? value / length : 0;
    return length > 0;
}

bool standardize(std::span<double> values) {
    const bool constant = std::ranges::adjacent_find(values, std::not_equal_to()) == values.end();
    const double mean = computeMean(values);
    for (double& value : values)
        value = constant ? 0 : value - mean;
    return scaleToUnit(values);
}

SortedValues::SortedValues(std::span<const double> values) : order_(values.size()), tieEnds_(values.size()) {
    if (values.empty())
        return;
    const std::vector<std::uint32_t> starts = orderByBins(values, order_);
    forEachBlockInParallel(starts.size() - 1, 2048, [&](std::size_t begin, std::size_t end) {
        std::vector<std::pair<double, std::uint32_t>> sorted;
        for (std::size_t bin = begin; bin < end; ++bin) {
            const std::uint32_t start = starts[bin];
            sorted.resize(starts[bin + 1] - start);
            for (std::uint32_t k = 0; k < sorted.size(); ++k)
                sorted[k] = {values[order_[start + k]], order_[start + k]};
            std::ranges::sort(sorted, {}, &std::pair<double, std::uint32_t>::first);
            for (std::uint32_t k = 0; k < sorted.size(); ++k) {
                order_[start + k] = sorted[k].second;
                if (k + 1 == sorted.size() || sorted[k + 1].first != sorted[k].first)
                    tieEnds_[start + k] = start + k + 1;
            }
        }
    });
    std::erase(tieEnds_, 0);
}

std::vector<double> SortedValues::computeCentredRanks() const {
    std::vector<double> ranks(order_.size());
    std::size_t begin = 0;
    for (const std::size_t end : tieEnds_) {
        const double rank = (double(begin + end) - double(order_.size())) / 2;
        for (; begin < end; ++begin)
            ranks[order_[begin]] = rank;
    }
    return ranks;
}

std::vector<double> SortedValues::computeStandardizedRanks() const {
    std::vector<double> ranks = computeCentredRanks();
    scaleToUnit(ranks);
    return ranks;
}

double SortedValues::computeResampledRanks(std::span<const float> counts, double total, std::span<float> ranks) const {
    double below = -total / 2;
    double square = 0;
    std::size_t begin = 0;
    for (const std::size_t end : tieEnds_) {
        double tied = counts[order_[begin]];
        for (std::size_t k = begin + 1; k < end; ++k)
            tied += counts[order_[k]];
        const double rank = below + tied / 2;
        for (; begin < end; ++begin)
            ranks[order_[begin]] = float(rank);
        square += tied * rank * rank;
        below += tied;
    }
    return std::sqrt(square);
}

double computeKendallTauA(const SortedValues& left, const SortedValues& right) {
    const auto forEachRun = [](const SortedValues& values, const auto& visit) {
        std::size_t begin = 0;
        for (const std::size_t end : values.tieEnds_) {
            visit(std::span(values.order_).subspan(begin, end - begin), begin);
            begin = end;
        }
    };
    std::vector<std::uint32_t> nodeLevels(right.order_.size());
    std::uint32_t levels = 0;
    forEachRun(right, [&](std::span<const std::uint32_t> run, std::size_t) {
        for (const std::uint32_t i : run)
            nodeLevels[i] = levels;
        ++levels;
    });

    LevelCounts earlier(levels);
    std::int64_t balance = 0;
    forEachRun(left, [&](std::span<const std::uint32_t> run, std::size_t seen) {
        for (const std::uint32_t i : run)
            balance += earlier.countBelow(nodeLevels[i]) - (std::int64_t(seen) - earlier.countBelow(nodeLevels[i] + 1));
        for (const std::uint32_t i : run)
            earlier.add(nodeLevels[i]);
    });
    const auto size = double(nodeLevels.size());
    return double(balance) / (size * (size - 1) / 2);
}

double computePearson(std::span<const double> left, std::span<const double> right) {
    std::vector<double> x(left.begin(), left.end());
    std::vector<double> y(right.begin(), right.end());
    standardize(x);
    standardize(y);
    return computeDot(x, y);
}

double computeSpearman(const SortedValues& left, const SortedValues& right) {
    return computeDot(left.computeStandardizedRanks(), right.computeStandardizedRanks());
}

double computeRhoA(const SortedValues& left, const SortedValues& right) {
    const std::vector<double> ranks = left.computeCentredRanks();
    const auto size = double(ranks.size());
    return 12 * computeDot(ranks, right.computeCentredRanks()) / (size * size * size - size);
}

} // namespace sparselens
