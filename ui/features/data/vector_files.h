#pragma once

#include <filesystem>

namespace sparselens {

class Workspace;

/// Reads vectors or a MODEL directory into the project, detecting all read options.
void loadPath(Workspace& workspace, const std::filesystem::path& path);

} // namespace sparselens
