#include "core/base/system.h"

#include "core/base/error.h"

#include <system_error>

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __linux__
#include <malloc.h>
#elif defined(__APPLE__)
#include <xlocale.h>
#endif

#include <clocale>
#include <csignal>
#include <thread>

namespace sparselens {
namespace {

/// On the file's first byte, which SQLite never locks.
struct flock useLock(short type) {
    struct flock lock{};
    lock.l_type = type;
    lock.l_whence = SEEK_SET;
    lock.l_len = 1;
    return lock;
}

} // namespace

SystemFile::SystemFile(std::filesystem::path path)
    : path_(std::move(path)), handle_(open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (handle_ < 0)
        throw Error(path_.string(), "cannot be opened: " + getErrnoMessage());
}

SystemFile::~SystemFile() {
    close(int(handle_));
}

bool SystemFile::readAt(std::uint64_t offset, std::span<char> out) const {
    const ssize_t count = pread(int(handle_), out.data(), out.size(), off_t(offset));
    if (count < 0)
        throw Error(path_.string(), "cannot be read: " + getErrnoMessage());
    return std::size_t(count) == out.size();
}

void SystemFile::prefetch([[maybe_unused]] std::uint64_t offset, [[maybe_unused]] std::size_t bytes) const {
#ifdef __linux__
    posix_fadvise(int(handle_), off_t(offset), off_t(bytes), POSIX_FADV_WILLNEED);
#endif
}

void SystemFile::markInUse() const {
    struct flock lock = useLock(F_RDLCK);
    fcntl(int(handle_), F_OFD_SETLK, &lock);
}

bool SystemFile::isUsedElsewhere() const {
    struct flock lock = useLock(F_WRLCK);
    return fcntl(int(handle_), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void preferHugePages([[maybe_unused]] void* block) {
#ifdef __linux__
    // The advice covers every page that the block touches: a partial range would split the mapping, and realloc could
    // no longer move it without a copy.
    if (const std::size_t bytes = malloc_usable_size(block); bytes >= 4 << 20) {
        const std::size_t lead = reinterpret_cast<std::uintptr_t>(block) % sysconf(_SC_PAGESIZE);
        madvise(static_cast<char*>(block) - lead, lead + bytes, MADV_HUGEPAGE);
    }
#endif
}

void runInUtf8Locale(const std::function<void()>& work) {
#ifdef __APPLE__
    static const auto utf8 = newlocale(LC_CTYPE_MASK, "UTF-8", nullptr);
#else
    static const auto utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
#endif
    const auto previous = uselocale(utf8);
    work();
    uselocale(previous);
}

std::optional<std::size_t> getTerminalWidth() {
    winsize size{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return std::nullopt;
    return size.ws_col > 0 ? size.ws_col : 80;
}

void installInterruptHandler(std::function<void()> handle) {
    // A signal handler is limited to async-signal-safe calls, so a thread waits for the signals instead.
    sigset_t blockedSignals;
    sigemptyset(&blockedSignals);
    sigaddset(&blockedSignals, SIGINT);
    sigaddset(&blockedSignals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &blockedSignals, nullptr);
    std::signal(SIGXFSZ, SIG_IGN);
    std::thread([blockedSignals, handler = std::move(handle)] {
        for (int received = 0; sigwait(&blockedSignals, &received) == 0;)
            handler();
    }).detach();
}

void* loadModuleFunction(const std::string& module, const char* function) {
    // Open MPI's own plug-ins need its symbols to be global.
    void* library = dlopen(("lib" + module + ".so").c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* address = library ? dlsym(library, function) : nullptr;
    if (!address)
        throw Error(dlerror());
    return address;
}

} // namespace sparselens
