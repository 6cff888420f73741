#include "core/eval/rsa.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace sparselens {

RdmCells::RdmCells(std::vector<double> distances) : values(std::move(distances)), sorted(values) {}

ByMeasure correlate(const RdmCells& left, const RdmCells& right) {
    return {computeSpearman(left.sorted, right.sorted), computeRhoA(left.sorted, right.sorted),
            computePearson(left.values, right.values), computeKendallTauA(left.sorted, right.sorted)};
}

NoiseCeiling computeNoiseCeiling(std::span<const RdmCells> participants, std::span<const std::size_t> members) {
    const auto getStandard = [&](std::size_t member) {
        std::vector<double> values = participants[member].values;
        standardize(values);
        return values;
    };
    const auto combined = [](std::vector<double> left, const std::vector<double>& right, const auto& operation) {
        std::ranges::transform(left, right, left.begin(), operation);
        return left;
    };
    std::vector<double> ranks(participants.front().values.size());
    std::vector<double> values = ranks;
    for (const std::size_t member : members) {
        ranks = combined(std::move(ranks), participants[member].sorted.computeCentredRanks(), std::plus());
        values = combined(std::move(values), getStandard(member), std::plus());
    }
    const RdmCells allParticipants(ranks);

    std::vector<NoiseCeiling> each(members.size());
    forEachBlockInParallel(members.size(), 1, [&](std::size_t k, std::size_t) {
        const RdmCells& one = participants[members[k]];
        each[k] = {correlate(one, RdmCells(combined(ranks, one.sorted.computeCentredRanks(), std::minus()))),
                   correlate(one, allParticipants)};
        constexpr auto linear = std::size_t(RsaMeasure::Pearson);
        each[k].lower[linear] = computePearson(one.values, combined(values, getStandard(members[k]), std::minus()));
        each[k].upper[linear] = computePearson(one.values, values);
    });
    NoiseCeiling mean;
    for (const NoiseCeiling& one : each) {
        for (std::size_t measure = 0; measure < one.lower.size(); ++measure) {
            mean.lower[measure] += one.lower[measure] / double(each.size());
            mean.upper[measure] += one.upper[measure] / double(each.size());
        }
    }
    return mean;
}

} // namespace sparselens
