#pragma once

#include <filesystem>
#include <string>

namespace sparselens {

/// The display name for data read from a file or directory.
std::string deriveNameFromPath(const std::filesystem::path& path);

} // namespace sparselens
