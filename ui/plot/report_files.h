#pragma once

#include "core/base/task_context.h"
#include "core/figure/page.h"
#include "core/figure/report.h"

#include <filesystem>

namespace sparselens {

class FigurePrint;

/// A report whose figures are laid out. Construct it on the GUI thread; any thread may then write it.
class ReportPrint {
public:
    ReportPrint(const Report& report, const Page& page);

    /// Each table as ID.csv, .tex and .md, and each figure as ID.pdf, .svg and .png with its numbers in ID-data.csv, or
    /// in those of `formats`. The files are committed together. Returns their names.
    std::vector<std::string> write(const std::filesystem::path& directory, std::span<const FigureFormat> formats,
                                   const TaskContext& task) const;

private:
    std::vector<ResultTable> tables_;
    std::vector<std::pair<std::string, std::shared_ptr<const FigurePrint>>> figures_;
};

/// By the extension. Throws Error for any other.
FigureFormat getFigureFormat(const std::filesystem::path& file);

// For commands: these need no display, and start Qt for as long as they run unless it is running. Call them on the
// main thread.

std::vector<std::string> writeReport(const Report& report, const std::filesystem::path& directory, const Page& page,
                                     std::span<const FigureFormat> formats, const TaskContext& task);
void writeFigure(const Figure& figure, const std::filesystem::path& file, const Page& page);

} // namespace sparselens
