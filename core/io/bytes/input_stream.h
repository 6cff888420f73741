#pragma once

#include "core/base/error.h"
#include "core/base/task_context.h"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

namespace sparselens {

/// A low-level read failure: a checksum mismatch, a truncated stream or an I/O error.
class CorruptStreamError : public Error {
public:
    CorruptStreamError(const std::string& file, const std::string& cause) : Error(file, cause), cause_(cause) {}
    CorruptStreamError(const std::string& file, const std::string& location, const CorruptStreamError& original)
        : Error(file, location, original.cause_), cause_(original.cause_) {}

private:
    std::string cause_;
};

/// A file on disk that exists for the lifetime of the pointer.
using LocalFile = std::shared_ptr<const std::filesystem::path>;

struct FileRegion {
    std::filesystem::path file;
    std::uint64_t offset = 0;
};

/// A sequential byte stream with look-ahead. open_input.h creates one that decompresses.
class InputStream {
public:
    /// Writes some bytes and returns their number, which is 0 only at the end. It may throw CorruptStreamError.
    using Source = std::function<std::size_t(std::span<char>)>;
    using Fraction = std::function<std::optional<double>()>;

    /// Pass `size` only if that many bytes are guaranteed to exist: readers allocate by it.
    InputStream(std::string name, Source source, std::optional<std::uint64_t> size = {}, Fraction fraction = {});
    static InputStream fromFile(const std::filesystem::path& path);
    static InputStream fromBytes(std::string name, std::string bytes);
    /// Over memory that `owner` keeps alive.
    static InputStream fromMemoryView(std::string name, std::string_view bytes, std::shared_ptr<const void> owner);

    /// For messages.
    [[nodiscard]] const std::string& getName() const { return name_; }
    [[nodiscard]] std::optional<std::uint64_t> getRemainingBytes() const;
    /// Read progress, from 0 to 1.
    [[nodiscard]] std::optional<double> getFraction() const;

    /// The next bytes, without consuming them; fewer at the end. The view is valid until the next call.
    std::string_view peek(std::size_t count);
    /// Returns 0 only at the end. Throws on corruption after the preceding valid bytes have been read.
    std::size_t read(std::span<char> out);
    /// False on premature end of stream.
    [[nodiscard]] bool fill(std::span<char> out);
    /// False on premature end of stream.
    bool skip(std::uint64_t count);
    /// Up to `count` bytes. Memory is allocated incrementally.
    std::string take(std::uint64_t count, const TaskContext& task = {});
    /// The remaining bytes. Throws Error beyond maxDocumentBytes.
    std::string readAll(const TaskContext& task = {});
    /// As readAll(), for line-based text. Also throws Error immediately at a line longer than maxLineBytes.
    std::string readLines(const TaskContext& task = {});
    /// The bytes before the next `end`, which is consumed; nullopt if there is none within `limit`.
    std::optional<std::string> takeUntil(char end, std::size_t limit);
    /// Reads on to the end, where checksums are verified, but no further than `limit`.
    void verify(const TaskContext& task, std::uint64_t limit = UINT64_MAX);

    /// The file region of the unread bytes, if they are stored verbatim in a file.
    [[nodiscard]] std::optional<FileRegion> getFileRegion() const {
        return file_.empty() ? std::nullopt : std::optional(FileRegion{file_, position_});
    }
    /// For libraries that seek: the file itself, or a temporary copy of what is unread.
    LocalFile asFile(const TaskContext& task = {});

private:
    std::size_t pull(std::span<char> out);

    std::string name_;
    Source source_;
    std::optional<std::uint64_t> size_;
    Fraction fraction_;
    std::filesystem::path file_;
    bool isPipe_ = false;
    std::string ahead_;
    std::size_t aheadStart_ = 0;
    std::uint64_t position_ = 0;
    std::exception_ptr damage_;
};

} // namespace sparselens
