#include "core/project/file_reference.h"

#include "core/io/hash.h"
#include "core/io/tables/arrow_table.h"
#include "core/schema/step_descriptor.h"
#include "core/steps/registry.h"

#include <fmt/format.h>

#include <ranges>
#include <set>

namespace sparselens {

std::string computeStamp(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        std::set<std::string> stamps;
        for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
            if (entry.is_regular_file(error))
                stamps.insert(computeStamp(entry.path()));
        }
        for (const std::filesystem::path& shard : listShardFiles(path))
            stamps.insert(computeStamp(shard));
        return fmt::format("[{}]", fmt::join(stamps, " "));
    }
    const auto size = std::filesystem::file_size(path, error);
    if (error)
        return {};
    return fmt::format("{}@{}", size, std::filesystem::last_write_time(path, error).time_since_epoch().count());
}

std::vector<FileReference> listInputReferences(const Step& step) {
    std::vector<FileReference> files;
    for (const std::filesystem::path& path : getStepKind(step.kind).listFiles(step.settings))
        files.push_back({std::filesystem::absolute(path).lexically_normal(), {}, {}});
    return files;
}

Step withFiles(Step step, std::span<const FileReference> files) {
    const Paths paths(std::from_range, files | std::views::transform(&FileReference::path));
    step.settings = getStepKind(step.kind).replaceFiles(std::move(step.settings), paths);
    return step;
}

FileReference makeFileReference(const std::filesystem::path& path, const TaskContext& task) {
    // The stamp is taken first, so that a change during hashing is detected later.
    FileReference file{std::filesystem::absolute(path).lexically_normal(), {}, computeStamp(path)};
    file.hash = computeFileHash(file.path, task);
    return file;
}

FileStatus getStatus(const FileReference& file, const TaskContext& task) {
    const std::string stamp = computeStamp(file.path);
    if (stamp.empty())
        return FileStatus::Missing;
    try {
        return stamp == file.stamp || computeFileHash(file.path, task) == file.hash ? FileStatus::Unchanged
                                                                                    : FileStatus::Changed;
    } catch (const Error&) {
        return FileStatus::Missing;
    }
}

} // namespace sparselens
