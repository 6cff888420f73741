#pragma once

#include "core/steps/load/load_step.h"

namespace sparselens {

/// Options under which a table is read as release 0.1 may have read it: it dropped repeated labels, took the first
/// column of text for the labels and all numbers for values, and could take a header for a row. A project that refers
/// to a large file finds its stored vectors again by trying these. `dimensionCount` is that of the stored vectors.
std::vector<ReadOptions> listEarlierReadings(const LoadSettings& settings, std::size_t dimensionCount,
                                             const TaskContext& task);

} // namespace sparselens
