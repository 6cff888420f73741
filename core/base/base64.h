#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sparselens {

std::string encodeBase64(std::string_view bytes);
/// Unset if `text` is not base64.
std::optional<std::string> decodeBase64(std::string_view text);

} // namespace sparselens
