#pragma once

#include <filesystem>
#include <string_view>

namespace sparselens {

/// Throws Error if a dotted key in TOML `text` has more than maxKeyDepth parts. toml++ limits the nesting of arrays
/// and inline tables, but recurses without a limit over the tables that a key creates.
void checkKeyDepth(const std::filesystem::path& file, std::string_view text);

} // namespace sparselens
