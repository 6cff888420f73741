#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sparselens {

double computeMean(std::span<const double> values);
double computeDot(std::span<const double> left, std::span<const double> right);

/// Scales to unit norm. Returns false, leaving zeros, if all values are zero.
bool scaleToUnit(std::span<double> values);
/// Scales to zero mean and unit norm, after which a dot product is Pearson's r. Returns false, leaving zeros, if the
/// values are constant.
bool standardize(std::span<double> values);

/// A list of values in sorted order, from which ranks follow in linear time, also for a resample.
class SortedValues {
public:
    explicit SortedValues(std::span<const double> values);

    [[nodiscard]] bool isConstant() const { return tieEnds_.size() <= 1; }

    /// Mid-ranks minus their mean.
    [[nodiscard]] std::vector<double> computeCentredRanks() const;
    /// Mid-ranks with mean zero and length one, whose dot product is Spearman's rho. Zeros if constant.
    [[nodiscard]] std::vector<double> computeStandardizedRanks() const;
    /// The centred mid-ranks in a sample of size `total` that contains value i `counts[i]` times. Returns their norm,
    /// weighted by `counts`.
    double computeResampledRanks(std::span<const float> counts, double total, std::span<float> ranks) const;

    /// Kendall's tau-a: concordant minus discordant pairs, divided by all pairs.
    friend double computeKendallTauA(const SortedValues& left, const SortedValues& right);

private:
    std::vector<std::uint32_t> order_;
    std::vector<std::uint32_t> tieEnds_; ///< The end index of each run of ties in the sorted order.
};

/// 0 if either is constant.
double computePearson(std::span<const double> left, std::span<const double> right);
double computeSpearman(const SortedValues& left, const SortedValues& right);
/// The expected Spearman correlation under random tie-breaking, so that ties give no advantage.
double computeRhoA(const SortedValues& left, const SortedValues& right);

} // namespace sparselens
