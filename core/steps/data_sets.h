#pragma once

#include "core/io/catalogue/catalogue.h"
#include "core/schema/step_descriptor.h"
#include "core/steps/common/evaluation_data.h"

namespace sparselens {

/// The files of a data set of word pairs, norms or RDMs in `cache`, with the options for reading them.
EvaluationData getEvaluationData(const DataSet& set, const std::filesystem::path& cache);

/// The arguments of the sparselens command that evaluates the placeholder "VECTORS" on the set's files in `cache` or,
/// for vectors, that describes them. Empty if the set has no files or its layout is unknown.
CommandLine buildDataSetCommand(const DataSet& set, const std::filesystem::path& cache);

} // namespace sparselens
