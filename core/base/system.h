#pragma once

// Platform-specific operations that the standard library lacks.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

namespace sparselens {

/// A file open for thread-safe, random-access reading.
class SystemFile {
public:
    /// Throws Error.
    explicit SystemFile(std::filesystem::path path);
    SystemFile(const SystemFile&) = delete;
    SystemFile& operator=(const SystemFile&) = delete;
    ~SystemFile();

    /// False on premature end of file. Throws Error if it cannot be read.
    [[nodiscard]] bool readAt(std::uint64_t offset, std::span<char> out) const;
    /// Starts asynchronous read-ahead of a byte range.
    void prefetch(std::uint64_t offset, std::size_t bytes) const;

    /// Marks the file as in use to every other SystemFile until it is closed. Blocks no reader or writer.
    void markInUse() const;
    [[nodiscard]] bool isUsedElsewhere() const;

private:
    std::filesystem::path path_;
    std::intptr_t handle_;
};

/// For a large block from malloc, which takes longer to fault in by small pages than to fill.
void preferHugePages(void* block);

/// Runs `work` with UTF-8 as this thread's encoding in the C library.
void runInUtf8Locale(const std::function<void()>& work);

/// The width in columns of the terminal on standard error, or nullopt if it is not a terminal.
std::optional<std::size_t> getTerminalWidth();

/// Installs `handle` for Ctrl-C and termination requests; it runs on a dedicated thread. Call it before any other
/// thread starts. Also makes exceeding the file size limit an ordinary write error.
void installInterruptHandler(std::function<void()> handle);

/// Loads a module from the program's library path permanently, and returns a function's address in it. The name
/// excludes "lib" and the extension. Throws Error.
void* loadModuleFunction(const std::string& module, const char* function);

} // namespace sparselens
