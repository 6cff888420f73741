#pragma once

#include "core/numeric/padded.h"

namespace sparselens {

/// left right, on the thread pool.
PaddedMatrix computeProduct(const PaddedMatrix& left, const PaddedMatrix& right);
PaddedMatrix computeTranspose(const PaddedMatrix& matrix);

PaddedMatrix makePaddedMatrix(const Matrix& matrix);
Matrix makeUnpaddedMatrix(const PaddedMatrix& matrix);

} // namespace sparselens
