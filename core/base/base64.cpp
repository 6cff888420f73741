#include "core/base/base64.h"

#include <cstdint>
#include <nettle/base64.h>

namespace sparselens {

std::string encodeBase64(std::string_view bytes) {
    std::string text(BASE64_ENCODE_RAW_LENGTH(bytes.size()), 0);
    base64_encode_raw(text.data(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
    return text;
}

std::optional<std::string> decodeBase64(std::string_view text) {
    base64_decode_ctx context{};
    base64_decode_init(&context);
    std::size_t size = BASE64_DECODE_LENGTH(text.size());
    std::string bytes(size, 0);
    if (!base64_decode_update(&context, &size, reinterpret_cast<std::uint8_t*>(bytes.data()), text.size(),
                              text.data()) ||
        !base64_decode_final(&context))
        return std::nullopt;
    bytes.resize(size);
    return bytes;
}

} // namespace sparselens
