#pragma once

#include "core/factor/fit.h"

namespace sparselens::test {

/// Rows named w<first>, w<first + 1> and so on: sparse non-negative mixtures of a few directions, with noise. A word
/// has the same mixture under any seed, so several calls produce aligned views.
EmbeddingPtr makePlantedVectors(std::size_t rows, std::size_t columns, std::uint64_t seed, std::size_t first = 0);

/// A model evaluated directly from the definitions, in double precision.
struct Audit {
    double objective = 0;
    double worstKktViolation = 0;
    double worstActiveSlope = 0; ///< The largest violation among the non-zeros.
    double fvu = 0;
    double smallestCode = 1;
    double longestAtom = 0;
    std::size_t childrenAboveParent = 0;
};

/// `vectors[v]` is null for a view that was left out.
Audit auditModel(const Model& model, const std::vector<EmbeddingPtr>& vectors);

FitOptions fitOptions(std::size_t dimensions, double lambda);
FitOptions makeActiveOptions(std::size_t dimensions, std::size_t active);
Fitted fitOne(const EmbeddingPtr& vectors, const FitOptions& options, const TaskContext& task = {});

} // namespace sparselens::test
