#include "core/base/file_system.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <system_error>

namespace sparselens {
namespace {

std::unique_ptr<FileLock> lockFile(const std::filesystem::path& path, int operation) {
    while (true) {
        int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (descriptor < 0 && errno == EACCES && std::filesystem::exists(path)) // It belongs to another user.
            descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
        if (descriptor < 0)
            throw std::system_error(errno, std::generic_category());
        const int error = flock(descriptor, operation) == 0 ? 0 : errno;

        // The previous holder unlinks the file before unlocking it, so the lock may be on a file without a name.
        struct stat locked{};
        struct stat named{};
        if (error != EWOULDBLOCK && error != EINTR && fstat(descriptor, &locked) == 0 &&
            stat(path.c_str(), &named) == 0 && locked.st_ino == named.st_ino)
            return std::make_unique<FileLock>(path, descriptor, error == 0);
        close(descriptor);
        if (error == EWOULDBLOCK)
            return nullptr;
    }
}

} // namespace

std::unique_ptr<FileLock> FileLock::tryAcquire(const std::filesystem::path& path) {
    return lockFile(path, LOCK_EX | LOCK_NB);
}

std::unique_ptr<FileLock> FileLock::acquire(const std::filesystem::path& path) {
    return lockFile(path, LOCK_EX);
}

FileLock::~FileLock() {
    unlink(path_.c_str());
    close(descriptor_);
}

void startWriteback(std::FILE* file) {
    sync_file_range(fileno(file), 0, 0, SYNC_FILE_RANGE_WRITE);
}

void syncToDevice(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int error = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
    if (descriptor >= 0)
        close(descriptor);
    // EINVAL: the file system cannot sync a directory. EACCES: the directory is writable but not readable.
    if (error != 0 && error != EINVAL && error != EACCES)
        throw std::system_error(error, std::generic_category());
}

std::optional<FileVersion> getFileVersion(const std::filesystem::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
        return std::nullopt;
    return FileVersion{status.st_ino, status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

std::string getHostName() {
    utsname system{};
    uname(&system);
    return system.nodename;
}

} // namespace sparselens
