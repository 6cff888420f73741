#include "core/io/bytes/input_stream.h"

#include "core/base/text.h"
#include "core/io/limits.h"
#include "core/io/members.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <random>

namespace sparselens {
namespace {

constexpr std::size_t lookAhead = 64 << 10;
constexpr std::size_t copyBlock = 1 << 20;

Error makeDocumentSizeError(const std::string& file) {
    return {file, "it is larger than the limit of " + formatByteSize(maxDocumentBytes) + " for this kind of file"};
}

/// In a private directory, which other users cannot access.
LocalFile createTemporaryFile() {
    namespace fs = std::filesystem;
    std::random_device random;
    const fs::path directory = fs::temp_directory_path() / fmt::format("sparselens-{:08x}{:08x}", random(), random());
    std::error_code error;
    if (!fs::create_directory(directory, error))
        throw Error(directory.string(), "cannot be created: " + error.message());
    fs::permissions(directory, fs::perms::owner_all, error);
    return {new fs::path(directory / "unpacked"), [](const fs::path* path) {
                std::error_code ignored;
                fs::remove_all(path->parent_path(), ignored);
                delete path;
            }};
}

} // namespace

InputStream::InputStream(std::string name, Source source, std::optional<std::uint64_t> size, Fraction fraction)
    : name_(std::move(name)), source_(std::move(source)), size_(size), fraction_(std::move(fraction)) {}

InputStream InputStream::fromFile(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::is_directory(path, error))
        throw Error(path.string(), "it is a directory, not a file");
    std::FILE* opened = std::fopen(path.string().c_str(), "rb");
    if (!opened)
        throw Error(path.string(), "cannot be opened: " + getErrnoMessage());
    const std::shared_ptr<std::FILE> file(opened, [](std::FILE* handle) { std::fclose(handle); });
    std::setvbuf(opened, nullptr, _IONBF, 0);

    InputStream stream(path.string(), [file, path](std::span<char> out) {
        const std::size_t count = std::fread(out.data(), 1, out.size(), file.get());
        if (std::ferror(file.get()))
            throw CorruptStreamError(path.string(), "cannot be read: " + getErrnoMessage());
        return count;
    });
    // A pipe has no size, and cannot be opened again.
    if (const std::uint64_t size = std::filesystem::file_size(path, error); !error) {
        stream.size_ = size;
        stream.file_ = path;
    } else {
        stream.isPipe_ = true;
    }
    return stream;
}

InputStream InputStream::fromBytes(std::string name, std::string bytes) {
    const auto owner = std::make_shared<const std::string>(std::move(bytes));
    return fromMemoryView(std::move(name), *owner, owner);
}

InputStream InputStream::fromMemoryView(std::string name, std::string_view bytes, std::shared_ptr<const void> owner) {
    const auto source = [bytes, kept = std::move(owner)](std::span<char> out) mutable {
        const std::size_t count = bytes.copy(out.data(), out.size());
        bytes.remove_prefix(count);
        return count;
    };
    return {std::move(name), source, bytes.size()};
}

std::optional<std::uint64_t> InputStream::getRemainingBytes() const {
    return size_ ? std::optional(*size_ - std::min(position_, *size_)) : std::nullopt;
}

std::optional<double> InputStream::getFraction() const {
    if (size_)
        return position_ >= *size_ ? 1 : double(position_) / double(*size_);
    return fraction_ ? fraction_() : std::nullopt;
}

std::size_t InputStream::pull(std::span<char> out) {
    std::size_t total = 0;
    try {
        while (!damage_ && total < out.size()) {
            const std::size_t count = source_(out.subspan(total));
            if (count == 0)
                break;
            total += count;
        }
    } catch (const CorruptStreamError&) {
        damage_ = std::current_exception();
    }
    return total;
}

std::string_view InputStream::peek(std::size_t count) {
    if (const std::size_t held = ahead_.size() - aheadStart_; held < count) {
        ahead_.erase(0, aheadStart_);
        aheadStart_ = 0;
        ahead_.resize(std::min<std::uint64_t>(std::max(count, lookAhead), getRemainingBytes().value_or(UINT64_MAX)));
        if (ahead_.size() > held)
            ahead_.resize(held + pull(std::span(ahead_).subspan(held)));
    }
    return std::string_view(ahead_).substr(aheadStart_, count);
}

std::size_t InputStream::read(std::span<char> out) {
    if (out.size() < lookAhead / 4)
        peek(out.size());
    std::size_t count = ahead_.copy(out.data(), out.size(), aheadStart_);
    aheadStart_ += count;
    count += pull(out.subspan(count));
    position_ += count;
    if (count == 0 && damage_)
        std::rethrow_exception(damage_);
    return count;
}

bool InputStream::fill(std::span<char> out) {
    while (!out.empty()) {
        const std::size_t count = read(out);
        if (count == 0)
            return false;
        out = out.subspan(count);
    }
    return true;
}

bool InputStream::skip(std::uint64_t count) {
    while (count > 0) {
        const std::size_t step = peek(std::min<std::uint64_t>(count, lookAhead)).size();
        if (step == 0 && damage_)
            std::rethrow_exception(damage_);
        if (step == 0)
            return false;
        aheadStart_ += step;
        position_ += step;
        count -= step;
    }
    return true;
}

std::string InputStream::take(std::uint64_t count, const TaskContext& task) {
    std::string bytes;
    count = std::min(count, getRemainingBytes().value_or(count));
    bytes.reserve(size_ ? count : 0);
    while (bytes.size() < count) {
        task.throwIfCancelled();
        const std::size_t held = bytes.size();
        bytes.resize(held + std::min<std::uint64_t>(count - held, std::clamp(held, lookAhead, copyBlock)));
        bytes.resize(held + read(std::span(bytes).subspan(held)));
        if (bytes.size() == held)
            break;
    }
    return bytes;
}

std::string InputStream::readAll(const TaskContext& task) {
    if (getRemainingBytes().value_or(0) <= maxDocumentBytes) {
        std::string bytes = take(maxDocumentBytes + 1, task);
        if (bytes.size() <= maxDocumentBytes)
            return bytes;
    }
    throw makeDocumentSizeError(name_);
}

std::string InputStream::readLines(const TaskContext& task) {
    std::string text;
    if (getRemainingBytes().value_or(0) > maxDocumentBytes)
        throw makeDocumentSizeError(name_);
    text.reserve(getRemainingBytes().value_or(0));
    for (std::size_t lineStart = 0;;) {
        const std::string block = take(copyBlock, task);
        if (block.empty())
            return text;
        if (text.size() + std::min(block.find('\n'), block.size()) - lineStart > maxLineBytes)
            throw Error(name_, fmt::format("line {}", 1 + std::ranges::count(text, '\n')),
                        "it is longer than the limit of " + formatByteSize(maxLineBytes) + " for a line");
        if (const std::size_t lastBreak = block.rfind('\n'); lastBreak != std::string::npos)
            lineStart = text.size() + lastBreak + 1;
        if (text.append(block).size() > maxDocumentBytes)
            throw makeDocumentSizeError(name_);
    }
}

std::optional<std::string> InputStream::takeUntil(char end, std::size_t limit) {
    for (const std::size_t window : {std::min<std::size_t>(limit, 256), limit}) {
        const std::string_view bytes = peek(window);
        if (const std::size_t length = bytes.find(end); length != std::string_view::npos) {
            std::string taken(bytes.substr(0, length));
            skip(length + 1);
            return taken;
        }
    }
    if (damage_)
        std::rethrow_exception(damage_);
    return std::nullopt;
}

void InputStream::verify(const TaskContext& task, std::uint64_t limit) {
    // A stream of known size is uncompressed, and so has no checksum. Nor has a pipe.
    if (size_ || isPipe_)
        return;
    std::string block(peek(1).empty() ? 1 : lookAhead * 4, 0);
    for (std::uint64_t done = 0; done < limit && read(block) > 0; done += block.size())
        task.throwIfCancelled();
}

LocalFile InputStream::asFile(const TaskContext& task) {
    if (!file_.empty() && position_ == 0)
        return std::make_shared<const std::filesystem::path>(file_);
    LocalFile copy = createTemporaryFile();
    std::ofstream out(*copy, std::ios::binary);
    std::string block(copyBlock, 0);
    while (const std::size_t count = read(block)) {
        if (!out.write(block.data(), std::streamsize(count)).flush())
            throw Error(name_, "cannot be unpacked to " + copy->string() + ": " + getErrnoMessage());
        task.report("Unpacking", getFraction());
    }
    return copy;
}

} // namespace sparselens
