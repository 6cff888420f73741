#pragma once

#include "core/project/project.h"
#include "core/study/study.h"

namespace sparselens {

/// In a study's output directory.
inline constexpr const char* studyProjectName = "results.slens";

struct StudyRun {
    std::vector<Item> items; ///< For each of the study's steps.
    std::size_t computed = 0;
    std::vector<Warning> warnings = {};
};

/// The project in an output directory. The project is created if the directory has none.
std::unique_ptr<Project> openStudyProject(const std::filesystem::path& directory);

/// Computes the steps whose results the project lacks, and stores each as it finishes. Results of earlier runs that the
/// study no longer has are deleted, unless the user has annotated them or derived an item from them. Throws Error, with
/// the line of the step that failed.
StudyRun runStudy(const Study& study, Project& project, const TaskContext& task = {});

} // namespace sparselens
