#pragma once

#include "core/base/file_system.h"
#include "core/figure/report.h"
#include "core/study/run_study.h"

namespace sparselens {

struct StudyFigure {
    std::string id;
    Figure figure;
    std::string caption = {};
    Page page = {};
};

struct StudyOutputs {
    std::vector<StudyFigure> figures = {};
    std::vector<ResultTable> tables = {};
};

/// The outputs that the study requests or, by default, each step's main figure and table. Throws Error, with the line
/// number, for an output that a result lacks.
StudyOutputs getOutputs(const Study& study, const StudyRun& run, Project& project, const TaskContext& task = {});

/// A study that has run.
struct FinishedStudy {
    Study study;
    std::filesystem::path directory;
    StudyRun run = {};
    StudyOutputs outputs = {};
    std::shared_ptr<FileLock> lock = {}; ///< Locks the directory against other runs until the outputs are written.
};

inline constexpr const char* studyReportName = "report.html";

/// Runs the study in the project of the output directory. Throws Error, before any work, if an output would replace an
/// input or if another run is using the directory.
FinishedStudy finishStudy(Study study, const std::filesystem::path& directory, const TaskContext& task);

} // namespace sparselens
