#pragma once

#include <QString>

#include <filesystem>
#include <vector>

namespace sparselens {

bool isProjectPath(const std::filesystem::path& path);
/// The per-user application data directory.
std::filesystem::path getDataDirectory();
/// Where projects are saved until they have a name.
std::filesystem::path getUntitledDirectory();
/// A project's name, or when an untitled one was begun.
QString getProjectTitle(const std::filesystem::path& file);

// These two perform disk I/O.

void addRecentProject(const std::filesystem::path& file);
/// Most recent first, without deleted files. Untitled projects are never evicted, as nothing else refers to them.
std::vector<std::filesystem::path> getRecentProjects();

} // namespace sparselens
