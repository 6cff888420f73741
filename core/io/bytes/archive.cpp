#include "core/io/bytes/archive.h"

#include "core/base/system.h"
#include "core/base/text.h"
#include "core/io/bytes/libarchive.h"
#include "core/io/limits.h"

#include <archive_entry.h>

#include <algorithm>

namespace sparselens {
namespace {

struct ArchiveEntry {
    std::string name;
    std::uint64_t size;
};

ArchiveReader openArchiveFile(const std::string& name, const std::filesystem::path& file) {
    ArchiveReader reader = makeArchiveReader();
    archive_read_support_format_zip_seekable(reader.get());
    archive_read_support_format_tar(reader.get());
    if (archive_read_open_filename(reader.get(), file.string().c_str(), 256 << 10) != ARCHIVE_OK)
        throw Error(name, getArchiveError(reader) + "; the archive may be cut short");
    return reader;
}

bool isLitter(std::string_view name) {
    const std::string_view last = name.substr(name.rfind('/') + 1);
    return name.starts_with("__MACOSX/") || last.starts_with("._") || last == ".DS_Store" || last == "Thumbs.db";
}

std::optional<ArchiveEntry> readNextEntry(const std::string& archiveName, const ArchiveReader& reader) {
    while (true) {
        archive_entry* entry = nullptr;
        int status = ARCHIVE_OK;
        const char* name = nullptr;
        // libarchive converts names to the thread's encoding, and drops those that the C locale cannot represent.
        runInUtf8Locale([&] {
            status = archive_read_next_header(reader.get(), &entry);
            name = status == ARCHIVE_OK || status == ARCHIVE_WARN ? archive_entry_pathname(entry) : nullptr;
        });
        if (status == ARCHIVE_EOF)
            return std::nullopt;
        if (!name)
            throw Error(archiveName, getArchiveError(reader));
        if (archive_entry_filetype(entry) == AE_IFREG && !isLitter(name))
            return ArchiveEntry{sanitizeUtf8(name), std::uint64_t(archive_entry_size(entry))};
    }
}

} // namespace

std::string_view Archive::getKind(InputStream& input) {
    const std::string_view head = input.peek(263);
    if (head.starts_with("PK\3\4") || head.starts_with("PK\5\6"))
        return "zip";
    return head.size() == 263 && head[99] == 0 && head.substr(257, 5) == "ustar" ? "tar" : "";
}

Archive::Archive(InputStream& input, const TaskContext& task) : name_(input.getName()), file_(input.asFile(task)) {
    const ArchiveReader reader = openArchiveFile(name_, *file_);
    while (const auto entry = readNextEntry(name_, reader)) {
        if (entries_.size() == maxMembers)
            throw Error(name_, "it holds more than the limit of " + formatCount(maxMembers, "file"));
        entries_.push_back({entry->name, formatByteSize(entry->size)});
    }
}

bool Archive::has(const std::string& entry) const {
    return std::ranges::find(entries_, entry, &Member::name) != entries_.end();
}

InputStream Archive::open(const std::string& entry) const {
    const ArchiveReader reader = openArchiveFile(name_, *file_);
    while (const auto found = readNextEntry(name_, reader)) {
        if (found->name != entry)
            continue;
        const std::string name = name_ + " (" + entry + ')';
        const auto done = std::make_shared<std::uint64_t>();
        const auto source = [reader, name, done, file = file_](std::span<char> out) {
            const la_ssize_t count = archive_read_data(reader.get(), out.data(), out.size());
            if (count < 0)
                throw CorruptStreamError(name, getArchiveError(reader));
            *done += count;
            return std::size_t(count);
        };
        return {name, source, std::nullopt,
                [done, size = found->size] { return *done >= size ? 1 : double(*done) / double(size); }};
    }
    throw Error(name_, "it holds no file named " + quote(entry));
}

} // namespace sparselens
