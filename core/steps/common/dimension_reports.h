#pragma once

#include "core/steps/common/score_tables.h"

namespace sparselens {

// Helpers for the kinds that score single dimensions. For input m, the array "m/labels" has each dimension's top words.

/// By dimension. Unset for one that is not scored.
using DimensionScores = std::vector<std::optional<double>>;

/// A result with the top words of the models' dimensions. Adds their names to `report`.
Result makeDimensionResult(std::span<const Input> models, ModelsReport& report);

struct MeanEstimate : Estimate {
    std::size_t count = 0;
};
SPARSELENS_DERIVED_JSON_FIELDS(MeanEstimate, Estimate, count)

/// The mean of the values that are set, within 1.96 standard errors. Unset if none is.
std::optional<MeanEstimate> computeMeanWithInterval(const DimensionScores& values);

/// Its label or top words.
std::string getStoredName(const Result& result, std::size_t model, std::size_t dimension);

Category makeDimensionCategory(const Result& result, std::size_t model, std::size_t dimension);

/// The dimensions that have a score, the highest first.
std::vector<std::size_t> sortDimensionsByScore(const DimensionScores& scores);
/// A row with the number and name of each dimension in `order`.
ResultTable makeDimensionTable(const Result& result, std::size_t model, std::span<const std::size_t> order,
                               std::string id);
/// A point for each dimension, at its rank from 0 to 100 on makeRankAxis().
Scatter makeRankedPoints(const Result& result, std::size_t model, const DimensionScores& scores);
Axis makeRankAxis();

} // namespace sparselens
