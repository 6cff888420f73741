#pragma once

#include "core/study/study_outputs.h"

namespace sparselens {

class FigurePrint;

/// Its figures laid out. Construct it on the GUI thread; any thread may then write it.
class StudyPrint {
public:
    explicit StudyPrint(FinishedStudy finished);

    /// Each figure as ID.pdf and ID.svg with its numbers in ID-data.csv, each table as ID.csv and ID.tex, and
    /// report.html. Returns the names.
    std::vector<std::string> write(const TaskContext& task) const;

private:
    FinishedStudy finished_;
    std::vector<std::shared_ptr<const FigurePrint>> prints_;
};

/// For commands: it needs no display, and starts Qt for as long as it runs. Call it on the main thread.
std::vector<std::string> writeStudy(FinishedStudy finished, const TaskContext& task);

} // namespace sparselens
