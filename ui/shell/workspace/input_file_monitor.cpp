#include "ui/shell/workspace/input_file_monitor.h"

namespace sparselens {

FileStatus InputFileMonitor::getFileStatus(const FileReference& file) const {
    const auto found = fileStatus_.find({file.path, file.hash});
    return found == fileStatus_.end() ? FileStatus::Unchanged : found->second;
}

bool InputFileMonitor::hasMissingFile(const Item& item) const {
    return item.metadata && !item.metadata->embedded && std::ranges::any_of(item.files, [this](const auto& file) {
               return getFileStatus(file) != FileStatus::Unchanged;
           });
}

void InputFileMonitor::checkFiles(const Catalogue& catalogue) {
    std::vector<FileReference> files;
    for (const auto& [id, entry] : catalogue) {
        if (entry.metadata)
            files.insert(files.end(), entry.files.begin(), entry.files.end());
    }
    fileCheck_.run(
        [files](const TaskContext& task) {
            decltype(fileStatus_) statuses;
            for (const FileReference& file : files) {
                if (const FileStatus status = getStatus(file, task); status != FileStatus::Unchanged)
                    statuses[{file.path, file.hash}] = status;
            }
            return statuses;
        },
        [this](const auto& statuses) {
            if (std::exchange(fileStatus_, statuses) != statuses)
                emit filesChanged();
        });
}

} // namespace sparselens
