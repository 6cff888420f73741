#pragma once

// Logistic regression over a few features and k x k attribute pairs. The pairs' part of a margin is
//     sum over the query's i and the candidate's j of W_ij  =  sum over j of (sum over i of W_ij),
// so one sum of rows serves all of a query's candidates, and no pair is ever listed.

#include "core/base/task_context.h"
#include "core/data/sparse_matrix.h"
#include "core/numeric/padded.h"

namespace sparselens {

/// One query against some candidates.
struct PairExamples {
    SparseRow attributes; ///< Empty if pair features are disabled.
    std::vector<std::uint32_t> candidates;
    PaddedMatrix features;          ///< One column per candidate. The last row is the intercept's.
    std::vector<bool> isRight = {}; ///< By column.
};

/// `weights` has a row of W for each attribute, and then a row with the features' weights.
std::vector<float> computePairMargins(const PairExamples& examples, const SparseMatrix& candidateAttributes,
                                      const PaddedMatrix& weights);

/// Minimises 1/2 |w|^2 + the sum of the logistic losses, with the intercept not penalised, as scikit-learn does at
/// C = 1. `attributes` is k, or 0 without pairs.
PaddedMatrix fitPairRegression(std::span<const PairExamples> examples, const SparseMatrix& candidateAttributes,
                               std::size_t attributes, const TaskContext& task);

} // namespace sparselens
