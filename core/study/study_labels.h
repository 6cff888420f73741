#pragma once

#include "core/project/project.h"
#include "core/study/study.h"

namespace sparselens {

/// Gives `item` the dimension labels of its step. A label's number refers to the vectors that it was written for, which
/// another algorithm or other settings may have replaced. If those are among the `earlier` items of the study, the
/// label moves to the matching dimension. If it has no match, or they are gone, it is not assigned. `isNew` is whether
/// this run has added `item`. Returns warnings about the labels that could not be assigned or verified.
std::vector<std::string> assignStudyLabels(Project& project, const Item& item, bool isNew, const StudyStep& step,
                                           const Study& study, const Catalogue& earlier, const TaskContext& task);

} // namespace sparselens
