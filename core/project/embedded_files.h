#pragma once

#include "core/project/database.h"
#include "core/project/item.h"

namespace sparselens {

/// The key of the row in the table `result` whose arrays are the embedded files.
inline constexpr const char* embeddedFilesKey = "files";

/// Calls `visit` for each path in a value of a project's state: the strings under the key "input_files", at any depth.
void forEachStateFile(Json& state, const std::function<void(Json& path)>& visit);

/// Replaces the embedded files of a portable copy. `paths` are absolute. The caller holds a transaction.
void embedFiles(Database& database, std::span<const std::filesystem::path> paths, const TaskContext& task);

/// Substitutes for input files that a portable copy holds and this machine lacks. Steps read files by path, so the
/// embedded ones are extracted, with their original paths below a directory that is named after their contents.
class ExtractedFiles {
public:
    ExtractedFiles() = default;
    /// Extracts into `parent` what is not yet there. Throws Error. The caller holds a transaction.
    ExtractedFiles(Database& database, const std::filesystem::path& parent);

    /// Points the item's missing or changed files to extracted ones with the right contents.
    void redirect(Item& item) const;
    /// The same for the missing files in a value of the state.
    void redirect(Json& state) const;

private:
    /// The extracted counterpart of a file or directory, or an empty path.
    [[nodiscard]] std::filesystem::path findCounterpart(const std::filesystem::path& path) const;

    std::filesystem::path root_;
    std::map<std::filesystem::path, FileReference> files_; ///< By extracted path.
};

} // namespace sparselens
