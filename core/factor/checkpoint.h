#pragma once

#include "core/factor/learner.h"

namespace sparselens {

/// Serializes the state. The format is specific to this release and processor architecture.
std::string packCheckpoint(const SolverState& solver, const LearnerState& learner);

/// Restores the states of a newly initialised fit with the same inputs and options.
void unpackCheckpoint(std::string_view checkpoint, SolverState& solver, LearnerState& learner);

} // namespace sparselens
