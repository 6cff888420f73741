#pragma once

#include "core/data/model.h"

namespace sparselens {

inline constexpr double duplicateSimilarityThreshold = 0.9;

struct DuplicateDimensions {
    std::size_t first;
    std::size_t second;
    double correlation; ///< Of their values over the words.
    double cosine;      ///< Of their rows of the dictionary.
};

/// The mean cosine between different non-zero atoms. It is large if they all repeat the mean vector of the data.
double computeMeanAtomCosine(const Model& model);

/// The pairs of used dimensions for which either measure reaches duplicateSimilarityThreshold, the most similar first.
/// Two equal atoms can split their words between them, which only the cosine shows.
std::vector<DuplicateDimensions> findNearDuplicates(const Model& model, const TaskContext& task = {});

} // namespace sparselens
