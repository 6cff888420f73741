#pragma once

// POSIX file operations that std::filesystem lacks.

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>

namespace sparselens {

/// An exclusive advisory lock on a lock file. The kernel releases it if the process is killed.
class FileLock {
public:
    /// Creates the lock file if needed. Null if another FileLock, in any process, holds it.
    /// Throws std::system_error if the file cannot be created.
    static std::unique_ptr<FileLock> tryAcquire(const std::filesystem::path& path);
    /// Blocks until the lock is free.
    static std::unique_ptr<FileLock> acquire(const std::filesystem::path& path);

    FileLock(std::filesystem::path path, int descriptor, bool isEnforced)
        : path_(std::move(path)), descriptor_(descriptor), isEnforced_(isEnforced) {}
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    /// Removes the lock file.
    ~FileLock();

    /// False on a file system without locks, where every acquisition succeeds.
    [[nodiscard]] bool isEnforced() const { return isEnforced_; }

private:
    std::filesystem::path path_;
    int descriptor_;
    bool isEnforced_;
};

/// Starts writing a file's dirty pages to the device without waiting, which shortens a later syncToDevice().
void startWriteback(std::FILE* file);
/// Waits until a file's contents or a directory's entries are on the device. Throws std::system_error.
void syncToDevice(const std::filesystem::path& path);

/// Changes when a file is modified or replaced.
struct FileVersion {
    std::uint64_t inode;
    std::int64_t modifiedNanoseconds;

    bool operator==(const FileVersion&) const = default;
};

/// Unset unless `path` is a regular file.
std::optional<FileVersion> getFileVersion(const std::filesystem::path& path);

std::string getHostName();

} // namespace sparselens
