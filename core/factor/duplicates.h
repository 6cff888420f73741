#pragma once

#include "core/factor/row_source.h"
#include "core/numeric/padded.h"

namespace sparselens {

/// Sets atoms to zero until no two have a cosine of 0.999 or more, since codes could split between those in any
/// proportion. Of each pair, the atom with the larger norm is kept.
void zeroDuplicateAtoms(PaddedMatrix& dictionary, const RowSource& source, const TaskContext& task);

} // namespace sparselens
