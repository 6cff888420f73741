#pragma once

#include <archive.h>

#include <memory>
#include <string>

namespace sparselens {

using ArchiveReader = std::shared_ptr<archive>;

inline ArchiveReader makeArchiveReader() {
    return {archive_read_new(), archive_read_free};
}

inline std::string getArchiveError(const ArchiveReader& reader) {
    const char* text = archive_error_string(reader.get());
    return std::string("the compressed data are damaged or cannot be read (") + (text ? text : "cut short") + ')';
}

} // namespace sparselens
