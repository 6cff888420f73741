#include "core/io/arrays/row_file.h"

#include "core/base/system.h"

namespace sparselens {
namespace {

/// Rows are read rather than mapped, as a mapping counts against a limit on the address space, and kills the process if
/// the file is truncated.
class RowFile final : public DiskRows::File {
public:
    RowFile(FileRegion start, ElementType type, std::size_t width, std::vector<std::size_t> kept)
        : start_(std::move(start)), type_(type), rowBytes_(width * type.size), kept_(std::move(kept)),
          file_(start_.file) {}

    void read(std::size_t row, std::span<float> out) const override {
        const auto readInto = [&](std::span<char> bytes) {
            if (!file_.readAt(getOffset(row), bytes))
                throw Error(start_.file.string(), "the file was cut short while it was in use");
        };
        if (type_.isAsInMemory<float>())
            return readInto({reinterpret_cast<char*>(out.data()), out.size_bytes()});
        thread_local std::string bytes;
        bytes.resize(out.size() * type_.size);
        readInto(bytes);
        type_.convert(std::span(bytes), out);
    }

    void prefetch(std::size_t row) const override { file_.prefetch(getOffset(row), rowBytes_); }

private:
    [[nodiscard]] std::uint64_t getOffset(std::size_t row) const {
        return start_.offset + std::uint64_t(kept_.empty() ? row : kept_[row]) * rowBytes_;
    }

    FileRegion start_;
    ElementType type_;
    std::size_t rowBytes_;
    std::vector<std::size_t> kept_;
    SystemFile file_;
};

} // namespace

std::shared_ptr<const DiskRows::File> openRowFile(const FileRegion& start, ElementType type, std::size_t width,
                                                  std::vector<std::size_t> kept) {
    return std::make_shared<const RowFile>(start, type, width, std::move(kept));
}

} // namespace sparselens
