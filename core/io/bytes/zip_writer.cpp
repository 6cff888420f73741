#include "core/io/bytes/zip_writer.h"

#include "core/base/error.h"

#include <archive.h>
#include <archive_entry.h>

namespace sparselens {

ZipWriter::ZipWriter(OutputFile& file) : file_(file), archive_(archive_write_new(), archive_write_free) {
    const auto writeBytes = [](archive*, void* client, const void* bytes, std::size_t count) -> la_ssize_t {
        auto& writer = *static_cast<ZipWriter*>(client);
        try {
            writer.file_.write({static_cast<const char*>(bytes), count});
            return la_ssize_t(count);
        } catch (...) {
            writer.writeError_ = std::current_exception();
            return -1;
        }
    };
    checkStatus(archive_write_set_format_zip(archive_.get()));
    checkStatus(archive_write_zip_set_compression_store(archive_.get()));
    // Without blocking, libarchive passes on the caller's memory and adds no padding.
    checkStatus(archive_write_set_bytes_per_block(archive_.get(), 0));
    checkStatus(archive_write_open(archive_.get(), this, nullptr, writeBytes, nullptr));
}

void ZipWriter::add(const std::string& name, std::string_view head, std::string_view body) {
    const std::shared_ptr<archive_entry> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), la_int64_t(head.size() + body.size()));
    checkStatus(archive_write_header(archive_.get(), entry.get()));
    for (std::string_view part : {head, body}) {
        while (!part.empty()) {
            const la_ssize_t count = archive_write_data(archive_.get(), part.data(), part.size());
            checkStatus(count);
            part.remove_prefix(std::size_t(count));
        }
    }
}

void ZipWriter::finish() {
    checkStatus(archive_write_close(archive_.get()));
}

void ZipWriter::checkStatus(std::int64_t status) const {
    if (writeError_)
        std::rethrow_exception(writeError_);
    if (status < 0)
        throw Error(file_.getPath().string(), "cannot be written: libarchive returned " + std::to_string(status));
}

} // namespace sparselens
