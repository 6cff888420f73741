#pragma once

#include "core/data/model.h"
#include "core/figure/report.h"
#include "core/inspect/coherence.h"

namespace sparselens {

/// Which of a joint model's views each dimension belongs to: a table, and a plot of the coherence in the first two.
Report makeModalityReport(std::span<const std::string> views, std::span<const Coherence> coherence,
                          std::span<const std::string> names);

struct NamedView {
    std::size_t index; ///< Among the model's views.
    std::string name;
    EmbeddingPtr vectors;
};

/// Lists the words of one view that are nearest to what the model predicts there from another view of the word.
/// Throws Error if that lacks it.
ResultTable makePredictedNeighboursTable(const Model& model, const std::string& word, const NamedView& from,
                                         const NamedView& to, const TaskContext& task = {});

} // namespace sparselens
