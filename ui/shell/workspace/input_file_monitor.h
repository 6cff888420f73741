#pragma once

#include "core/project/file_reference.h"
#include "core/project/item.h"
#include "ui/shell/jobs/job_runner.h"

namespace sparselens {

/// Detects in the background which input files of a project have moved or changed.
class InputFileMonitor : public QObject {
    Q_OBJECT
public:
    explicit InputFileMonitor(JobRunner& jobs) : fileCheck_(jobs) {}

    /// As of the last checkFiles().
    [[nodiscard]] FileStatus getFileStatus(const FileReference& file) const;
    /// Whether the item needs a file that has moved or changed.
    [[nodiscard]] bool hasMissingFile(const Item& item) const;

    /// Starts a check of the files of every finished item in `catalogue`, and cancels the previous check.
    void checkFiles(const Catalogue& catalogue);
    void cancelCheck() { fileCheck_.cancel(); }
    /// Resets every file to FileStatus::Unchanged, without emitting filesChanged().
    void clearStatuses() { fileStatus_.clear(); }

signals:
    void filesChanged();

private:
    LatestTaskRunner fileCheck_;
    std::map<std::pair<std::filesystem::path, std::string>, FileStatus> fileStatus_; ///< By path and hash.
};

} // namespace sparselens
