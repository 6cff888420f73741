#pragma once

#include "core/study/study_outputs.h"

namespace sparselens {

/// A self-contained page: figures, tables, warnings, each step's settings, the inputs' hashes, versions and citations.
/// `pictures` has an SVG file's text for each figure, and `libraries` names the rendering libraries.
std::string formatStudyHtml(const Study& study, const StudyRun& run, const StudyOutputs& outputs,
                            std::span<const std::string> pictures, const std::string& libraries);

} // namespace sparselens
