#pragma once

#include "core/io/bytes/output.h"

#include <exception>
#include <memory>

struct archive;

namespace sparselens {

/// Writes a zip file without compression or dates, so that equal contents give equal bytes.
class ZipWriter {
public:
    explicit ZipWriter(OutputFile& file);
    ZipWriter(const ZipWriter&) = delete;
    ZipWriter& operator=(const ZipWriter&) = delete;

    /// Adds an entry that consists of `head`, then `body`.
    void add(const std::string& name, std::string_view head, std::string_view body);
    void finish();

private:
    /// Throws if `status` from libarchive is negative.
    void checkStatus(std::int64_t status) const;

    OutputFile& file_;
    std::exception_ptr writeError_; ///< An exception must not pass through libarchive.
    std::shared_ptr<archive> archive_;
};

} // namespace sparselens
