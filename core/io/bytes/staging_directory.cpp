#include "core/io/bytes/staging_directory.h"

#include <fmt/format.h>

#include <chrono>
#include <random>

namespace sparselens {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view stagingExtension = ".part";

std::string getHostSuffix() {
    return fmt::format("@{:08x}{}", std::uint32_t(std::hash<std::string>()(getHostName())), stagingExtension);
}

fs::path makeStagingPath(const fs::path& parent) {
    return parent / fmt::format("{}{:08x}{}", temporaryPrefix, std::random_device()(), getHostSuffix());
}

void removeIfStale(const fs::directory_entry& entry) {
    // Some network file systems lock only within one host, so a free lock says nothing about another host's process.
    const std::string name = entry.path().filename().string();
    const bool isOfOtherHost = name.contains('@') && !name.ends_with(getHostSuffix());
    const bool isExpired = fs::file_time_type::clock::now() - entry.last_write_time() > std::chrono::days(1);
    if (entry.is_symlink() || (isOfOtherHost && !isExpired))
        return;
    if (!entry.is_directory()) {
        fs::remove(entry);
    } else if (const auto lock = FileLock::tryAcquire(entry.path() / "lock");
               lock && (lock->isEnforced() || isExpired)) {
        // The rename stops a process that has just created the directory from locking it while it is removed.
        const fs::path renamed = makeStagingPath(entry.path().parent_path());
        fs::rename(entry, renamed);
        fs::remove_all(renamed);
    }
}

} // namespace

void removeStaleStaging(const fs::path& parent) {
    std::error_code error;
    for (fs::directory_iterator entry(parent, error); entry != fs::directory_iterator(); entry.increment(error)) {
        const std::string_view path = entry->path().native();
        if (!path.ends_with(stagingExtension) || !entry->path().filename().native().starts_with(temporaryPrefix))
            continue;
        try {
            removeIfStale(*entry);
        } catch (const std::system_error&) {
            continue; // It belongs to another user, or another process has just removed it.
        }
    }
}

StagingDirectory::StagingDirectory(const fs::path& parent) {
    removeStaleStaging(parent);
    // Until it is locked, another process can treat the new directory as stale and remove it.
    while (!lock_) {
        path_ = makeStagingPath(parent);
        if (!fs::create_directory(path_))
            continue;
        try {
            lock_ = FileLock::tryAcquire(path_ / "lock");
            if (lock_) {
                fs::create_directory(getDraftDirectory());
                fs::create_directory(getBackupPath({}));
            }
        } catch (const std::system_error& error) {
            lock_.reset();
            std::error_code ignored;
            fs::remove_all(path_, ignored);
            if (error.code() != std::errc::no_such_file_or_directory)
                throw;
        }
    }
}

StagingDirectory::~StagingDirectory() {
    // NFS cannot remove a directory while a file in it is open.
    lock_.reset();
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace sparselens
