#include "core/base/blob_list.h"

#include "core/base/error.h"

#include <unistd.h>

namespace sparselens {

BlobList::BlobList() {
    std::FILE* file = std::tmpfile();
    if (!file)
        throw Error("a temporary file for pictures cannot be created: " + getErrnoMessage());
    file_.reset(file, std::fclose);
}

void BlobList::append(std::string_view bytes) {
    if (pwrite(fileno(file_.get()), bytes.data(), bytes.size(), off_t(offsets_.back())) != ssize_t(bytes.size()))
        throw Error("the temporary file of pictures cannot be written; the temporary directory may be full");
    offsets_.push_back(offsets_.back() + bytes.size());
}

std::string BlobList::read(std::size_t index) const {
    std::string bytes(offsets_[index + 1] - offsets_[index], 0);
    if (pread(fileno(file_.get()), bytes.data(), bytes.size(), off_t(offsets_[index])) != ssize_t(bytes.size()))
        throw Error("the temporary file of pictures cannot be read: " + getErrnoMessage());
    return bytes;
}

} // namespace sparselens
