#pragma once

#include "app/cli/figure_options.h"

namespace sparselens {

/// Prints a result's tables, and writes all its tables and figures if -o names a directory.
class ReportOutput {
public:
    void declare(Arguments& arguments);
    [[nodiscard]] const std::filesystem::path& getDirectory() const { return directory_; }
    /// Checks the output paths that a report of this step kind can have. Call it before any computation.
    void check(std::string_view kind, Session& session) const;
    /// `whole` is called only if an output directory is specified.
    CommandOutput finish(Json json, std::span<const ResultTable> printed, const std::function<Report()>& whole,
                         Session& session) const;

private:
    std::filesystem::path directory_;
    FigureOptions figures_;
};

} // namespace sparselens
