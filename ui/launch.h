#pragma once

#include <filesystem>
#include <vector>

namespace sparselens {

/// Opens the main window on the given project or vectors, and returns the exit status once it is closed.
int launchWindow(char* programName, const std::vector<std::filesystem::path>& files);

} // namespace sparselens
