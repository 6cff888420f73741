#pragma once

#include "core/data/rdm.h"
#include "core/eval/candidate.h"

namespace sparselens {

/// 1 - Pearson's r for each pair of the candidate's vectors for `items`, which it must have. A constant vector has no
/// defined correlation: it gets r = 0 and is counted in the warnings.
Rdm computeCorrelationRdm(const Candidate& candidate, const std::shared_ptr<const Lexicon>& items,
                          std::vector<Warning>& warnings, const TaskContext& task = {});

/// The same RDM over `items`, which it must have, in their order.
Rdm alignRdm(const Rdm& rdm, const std::shared_ptr<const Lexicon>& items);

/// The items of `requested` that every RDM has.
Lexicon getAllItems(std::span<const Rdm> rdms, const Lexicon& requested);

/// The cell-wise mean of aligned RDMs, over those in which a cell is not missing.
Rdm computeMeanRdm(std::span<const Rdm> rdms, std::string name);

/// Each distance replaced by its percentile within the RDM, from 0 to 1, so that all RDMs have a common scale.
Rdm computePercentileRdm(Rdm rdm);

/// The full matrix, with zeros on its diagonal.
DoubleMatrix getSquare(std::span<const double> cells, std::size_t items);

/// The cells that are present in every aligned RDM.
std::vector<std::uint32_t> getAllCells(std::span<const Rdm> rdms);
std::vector<double> gatherValues(const Rdm& rdm, std::span<const std::uint32_t> cells);

} // namespace sparselens
