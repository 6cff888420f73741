#include "core/io/bytes/decompress.h"

#include "core/io/bytes/libarchive.h"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>

namespace sparselens {
namespace {

constexpr std::size_t packedBlock = 256 << 10;

/// ISA-L inflates about three times as fast as zlib, and unlike libarchive it verifies the checksum.
class GzipSource {
public:
    explicit GzipSource(std::shared_ptr<InputStream> packed) : packed_(std::move(packed)) { startMember(); }

    std::size_t read(std::span<char> out) {
        const auto capacity = std::uint32_t(std::min<std::size_t>(out.size(), 1 << 30));
        while (true) {
            const bool exhausted = state_.avail_in == 0 && !refill();
            if (state_.block_state == ISAL_BLOCK_FINISH) {
                // Files may hold several members, and tapes pad the last with zeros.
                if (exhausted || *state_.next_in == 0)
                    return 0;
                startMember();
            }
            state_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
            state_.avail_out = capacity;
            const int status = isal_inflate(&state_);
            if (status == ISAL_INCORRECT_CHECKSUM)
                throw CorruptStreamError(packed_->getName(), "the gzip data are damaged: their checksum fails");
            if (status != ISAL_DECOMP_OK)
                throw CorruptStreamError(packed_->getName(),
                                         "the gzip data are damaged, so their checksum cannot hold");
            if (state_.avail_out < capacity)
                return capacity - state_.avail_out;
            if (exhausted && state_.block_state != ISAL_BLOCK_FINISH)
                throw CorruptStreamError(packed_->getName(),
                                         "the gzip data end here, too early: the file is cut short");
        }
    }

private:
    void startMember() {
        isal_inflate_reset(&state_);
        state_.crc_flag = ISAL_GZIP;
    }

    bool refill() {
        state_.next_in = reinterpret_cast<std::uint8_t*>(block_.data());
        state_.avail_in = std::uint32_t(packed_->read(block_));
        return state_.avail_in > 0;
    }

    std::shared_ptr<InputStream> packed_;
    std::string block_ = std::string(packedBlock, 0);
    inflate_state state_{};
};

/// The other compressions, through libarchive.
class FilterSource {
public:
    explicit FilterSource(std::shared_ptr<InputStream> packed) : packed_(std::move(packed)) {
        archive_read_support_filter_xz(reader_.get());
        archive_read_support_filter_bzip2(reader_.get());
        archive_read_support_filter_zstd(reader_.get());
        archive_read_support_format_raw(reader_.get());
        archive_read_support_format_empty(reader_.get());
        archive_entry* entry = nullptr;
        if (archive_read_open(reader_.get(), this, nullptr, supplyBytes, nullptr) != ARCHIVE_OK ||
            archive_read_next_header(reader_.get(), &entry) != ARCHIVE_OK)
            throw CorruptStreamError(packed_->getName(), getArchiveError(reader_));
    }

    std::size_t read(std::span<char> out) {
        const la_ssize_t count = archive_read_data(reader_.get(), out.data(), std::min(out.size(), packedBlock));
        if (count < 0)
            throw CorruptStreamError(packed_->getName(), getArchiveError(reader_));
        return count;
    }

private:
    static la_ssize_t supplyBytes(archive* reader, void* self, const void** bytes) {
        auto& source = *static_cast<FilterSource*>(self);
        *bytes = source.block_.data();
        try {
            return la_ssize_t(source.packed_->read(source.block_));
        } catch (const Error& error) {
            archive_set_error(reader, EIO, "%s", error.what());
            return ARCHIVE_FATAL;
        }
    }

    std::shared_ptr<InputStream> packed_;
    std::string block_ = std::string(packedBlock, 0);
    ArchiveReader reader_ = makeArchiveReader();
};

template <class Unpacker>
InputStream makeDecompressedStream(InputStream input) {
    const auto packed = std::make_shared<InputStream>(std::move(input));
    const auto source = std::make_shared<Unpacker>(packed);
    return {packed->getName(), [source](std::span<char> out) { return source->read(out); }, std::nullopt,
            [packed] { return packed->getFraction(); }};
}

} // namespace

std::string_view getCompression(InputStream& input) {
    const std::string_view head = input.peek(10);
    if (head.starts_with("\x1f\x8b"))
        return "gzip";
    if (head.starts_with("\3757zXZ"))
        return "xz";
    if (head.starts_with("BZh") && head.ends_with("1AY&SY"))
        return "bzip2";
    // pzstd starts with a skippable frame.
    const bool isSkippable = head.size() == 10 && (head[0] & 0xf0) == 0x50 && head.substr(1, 3) == "\x2a\x4d\x18";
    return head.starts_with("\x28\xb5\x2f\xfd") || isSkippable ? "zstd" : "";
}

InputStream openDecompressedStream(InputStream input) {
    if (getCompression(input) == "gzip")
        return makeDecompressedStream<GzipSource>(std::move(input));
    return makeDecompressedStream<FilterSource>(std::move(input));
}

} // namespace sparselens
