#pragma once

#include "core/figure/page.h"
#include "core/schema/step.h"

namespace sparselens {

/// One result of a study.
struct StudyStep {
    std::string name;
    Step step;
    std::vector<std::size_t> inputs = {}; ///< Earlier steps.
    std::size_t line = 0;
    std::string note = {};
    std::map<std::size_t, std::string> labels = {}; ///< Indexed by dimension.
    std::string labelledHash = {}; ///< The content hash of the vectors that `labels` describe, if it is specified.
};

/// A figure or a table. That of several steps has a panel, or rows, for each.
struct StudyOutputPlan {
    std::string id; ///< The stem of its file names.
    std::vector<std::size_t> steps = {};
    std::string which = {}; ///< Its id in each step's Report.
    std::size_t line = 0;
    std::optional<std::string> title = {};
    std::string caption = {};
    std::optional<std::size_t> rows = {}; ///< For a table: the number of rows to keep per step.
    Page page = {};
};

/// A study file with its grids expanded and its paths resolved.
struct Study {
    std::filesystem::path file;
    std::string hash = {};
    std::string title = {};
    std::string description = {};
    std::vector<std::string> citations = {};
    /// For figures and tables: display names that replace the names of data sets or models.
    std::map<std::string, std::string> renamed = {};
    std::vector<StudyStep> steps = {};
    std::vector<StudyOutputPlan> figures = {};
    std::vector<StudyOutputPlan> tables = {};
};

/// Whether an output may have this id: letters, digits, - and _.
bool isPlainFileName(std::string_view id);

/// Relative paths are resolved against `data`, or the file's directory if that is empty. Throws one Error that lists
/// every error with its line, including missing files.
Study readStudy(const std::filesystem::path& file, const std::filesystem::path& data = {});

} // namespace sparselens
