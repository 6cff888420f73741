#pragma once

#include "core/eval/brain.h"

namespace sparselens {

/// The distances of one RDM in the cells that are scored.
struct RdmCells {
    explicit RdmCells(std::vector<double> distances);

    std::vector<double> values;
    SortedValues sorted;
};

ByMeasure correlate(const RdmCells& left, const RdmCells& right);

/// Pearson's r compares with the mean of standardised distances, and the rank measures with the mean of ranks.
NoiseCeiling computeNoiseCeiling(std::span<const RdmCells> participants, std::span<const std::size_t> members);

} // namespace sparselens
