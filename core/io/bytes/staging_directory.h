#pragma once

#include "core/base/file_system.h"

namespace sparselens {

/// The name prefix of every staging directory and lock file.
inline constexpr std::string_view temporaryPrefix = ".sparselens-";
/// Locked in a directory while an OutputSet replaces files there.
inline constexpr const char* commitLockName = ".sparselens-commit.lock";

/// A hidden, locked directory for unfinished outputs, named .sparselens-*.part. It lies inside the output's directory,
/// because a rename is atomic only within one file system. The destructor removes it with its contents.
class StagingDirectory {
public:
    /// Calls removeStaleStaging(parent) first. Throws std::system_error.
    explicit StagingDirectory(const std::filesystem::path& parent);
    StagingDirectory(const StagingDirectory&) = delete;
    StagingDirectory& operator=(const StagingDirectory&) = delete;
    ~StagingDirectory();

    /// Where new files are written.
    [[nodiscard]] std::filesystem::path getDraftDirectory() const { return path_ / "new"; }
    /// Where the replaced file of this name is kept until the commit has succeeded.
    [[nodiscard]] std::filesystem::path getBackupPath(const std::filesystem::path& name) const {
        return path_ / "old" / name;
    }

private:
    std::filesystem::path path_;
    std::unique_ptr<FileLock> lock_;
};

/// Removes the staging directories that killed processes left in `parent`.
void removeStaleStaging(const std::filesystem::path& parent);

} // namespace sparselens
