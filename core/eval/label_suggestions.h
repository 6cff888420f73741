#pragma once

#include "core/base/task_context.h"
#include "core/data/annotations.h"
#include "core/data/property_norms.h"
#include "core/eval/candidate.h"

namespace sparselens {

struct LabelSuggestion {
    std::string property; ///< Valid UTF-8.
    double correlation;
};

struct LabelSuggestions {
    std::vector<std::vector<LabelSuggestion>> byDimension; ///< Up to three, the best first.
    std::size_t concepts = 0;
    std::size_t properties = 0;
};

/// The properties that correlate best with each dimension, by Pearson's r over the concepts. Among hundreds, some
/// property always correlates well, so one is suggested only if it beats the best of all in each of 99 shuffles.
LabelSuggestions suggestLabels(const Candidate& model, const PropertyNorms& norms, const TaskContext& task = {});

/// Gives each dimension without a label its best suggestion, tagged "suggested", with the correlation in the note.
void acceptSuggestions(Annotations& annotations, const LabelSuggestions& suggestions);

} // namespace sparselens
