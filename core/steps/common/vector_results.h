#pragma once

#include "core/schema/step_descriptor.h"
#include "core/transform/combine.h"

namespace sparselens {

// Helpers for the kinds that derive vectors from vectors.

/// Its report has `words` and `dimensions`.
Result makeVectorsResult(EmbeddingPtr vectors);
Result makeVectorsResult(Embedding vectors);
/// The report of any result with vectors, without their shape and the lists that have their own views.
Json selectVectorsDetails(Json report);
/// The fraction of zeros, if the report is a model's.
std::optional<double> findSparsity(const Json& report);

/// Adds `metadata_columns` and `metadata_types` to the report if its vectors have metadata.
void reportMetadataColumns(Result& result);

/// Throws Error if there are fewer than `minCount` inputs, or one has no vectors.
std::vector<SourceSpace> getSpaces(Inputs inputs, std::size_t minCount = 1);

/// Adds `inputs` to the report: for each its `name`, `words`, `lost` and some `lost_examples`.
void reportLosses(Result& result, std::span<const SourceSpace> spaces, const SharedWords& shared);
/// A line for each of those `inputs`.
std::string formatLosses(const Json& report);

} // namespace sparselens
