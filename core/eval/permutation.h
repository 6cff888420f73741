#pragma once

#include "core/eval/rdms.h"

namespace sparselens {

/// Spearman's rho between a model's RDM, with its words relabelled at random, and each participant's.
/// The result is (1 + permutations) x participants, and row 0 is for the labels as they are.
/// `participantRanks` has each participant's standard ranks in `cells`. Where cells are masked, the model keeps the
/// ranks that it has among all of them.
Matrix computePermutedCorrelations(const Rdm& model, const DoubleMatrix& participantRanks,
                                   std::span<const std::uint32_t> cells, std::size_t permutations, std::uint64_t seed,
                                   const TaskContext& task);

/// The one-sided p of the mean over the given participants.
double computePermutationPValue(const Matrix& permuted, std::span<const std::size_t> participants);

} // namespace sparselens
