#pragma once

#include "core/io/read_vectors.h"
#include "core/steps/load/load_step.h"

#include <QStringList>

namespace sparselens {

enum class ColumnRole { Label, Vector, Picture, Metadata };

/// One column of a preview, or a run of numeric columns that are displayed as one.
struct PreviewColumn {
    QString heading;
    ColumnRole role = ColumnRole::Metadata;
    QStringList cells = {};
    std::vector<std::size_t> sourceColumns = {}; ///< In the file's table. Empty if the role cannot be changed.
    ColumnType type = ColumnType::Text;
};

/// The result of reading a file with specified options, without the vectors.
struct FilePreview {
    static constexpr std::size_t visibleRows = 50;

    std::optional<Step> step; ///< Set if the file could be read.
    QString problem;
    std::vector<Member> members; ///< The selectable members of the file.

    std::size_t rowCount = 0;
    std::size_t dimensionCount = 0;
    QStringList detected;
    QStringList warnings;
    std::vector<PreviewColumn> columns; ///< Of the first rows. A table has them even if it cannot be read.
    TablePreview table;
};

enum class SurveyDepth { FirstRows, WholeFile };

/// Reads the file, so call it on a worker thread. It throws only Cancelled.
FilePreview inspectFile(const LoadSettings& settings, SurveyDepth depth, const TaskContext& task);

/// Changes the options so that a column of `preview` gets the role.
void setColumnRole(ReadOptions& options, const FilePreview& preview, const PreviewColumn& column, ColumnRole role);

} // namespace sparselens
