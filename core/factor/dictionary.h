#pragma once

#include "core/factor/statistics.h"

namespace sparselens {

/// Sets `atom` to the direction of a word, in each view that has the word.
void seedAtom(float* atom, const RowSource& source, std::size_t row);
void scaleViewsToUnit(float* atom, const RowSource& source);
/// Scales each atom so that its longest view has norm 1. Without an L1 penalty, the scale of an atom is arbitrary.
void normalizeAtoms(PaddedMatrix& dictionary, const RowSource& source);

/// Sweeps of block coordinate descent on sum_v |X_v - A D_v|^2, with each atom's norm at most 1 in each view. Sweeps
/// run forward and backward: with sweeps in one direction only, momentum diverges. `damping` limits the update of atoms
/// that the batch rarely uses, and is a fraction of the mean atom usage.
void improveDictionary(PaddedMatrix& dictionary, const Statistics& statistics, const RowSource& source,
                       std::size_t sweeps, float damping, const TaskContext& task);

/// Interpolates `dictionary` toward `target` by `fraction`, or extrapolates if `fraction` > 1. Each atom is rescaled to
/// its norm in `target`, because averaging directions shrinks the norm.
void blend(PaddedMatrix& dictionary, const PaddedMatrix& target, float fraction, const RowSource& source);

/// Converts to the model's dictionary layout, without padding between views, and back.
Matrix removeViewPadding(const PaddedMatrix& dictionary, const RowSource& source);
PaddedMatrix addViewPadding(const Matrix& dictionary, const RowSource& source);

} // namespace sparselens
