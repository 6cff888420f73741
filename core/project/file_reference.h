#pragma once

#include "core/project/item.h"

namespace sparselens {

enum class FileStatus { Unchanged, Missing, Changed };

/// Changes whenever the file, or a file in the directory, changes. Empty if `path` does not exist.
std::string computeStamp(const std::filesystem::path& path);

/// The files that a step reads, with absolute paths, and as yet without hashes.
std::vector<FileReference> listInputReferences(const Step& step);
Step withFiles(Step step, std::span<const FileReference> files);

/// Throws Error if the file cannot be read.
FileReference makeFileReference(const std::filesystem::path& path, const TaskContext& task = {});
/// Reads the file only if its stamp differs.
FileStatus getStatus(const FileReference& file, const TaskContext& task = {});

} // namespace sparselens
