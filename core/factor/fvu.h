#pragma once

#include "core/factor/row_source.h"

namespace sparselens {

/// Model::fvu for the codes of all rows of `source`. `exact` has their objective. Both are in the user's units.
std::optional<double> computeFvu(const TracePoint& exact, const SparseMatrix& codes, const RowSource& source);

} // namespace sparselens
