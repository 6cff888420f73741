#pragma once

#include "core/project/database.h"
#include "core/project/storage.h"

#include <mutex>

namespace sparselens {

/// Thread-safe transactions on a project. A change that cannot be written to its file is never dropped: the project
/// moves to an untitled file or, failing that, into memory, and the change is applied there.
class ProjectFile {
public:
    using Work = std::function<void(Database&)>;

    /// An untitled project. It gets a file in `untitledDirectory` with its first change, or stays in memory if that
    /// is empty.
    explicit ProjectFile(std::filesystem::path untitledDirectory);
    ProjectFile(const std::filesystem::path& file, std::filesystem::path untitledDirectory);

    /// All throw Error. `work` may be run more than once, and must not call back into this object.
    void read(const Work& work);
    void write(const Work& work);
    /// For changes that do not justify moving the project: a failure is ignored.
    void writeIfPossible(const Work& work);

    /// Writes a complete copy atomically, after calling `finish` on it.
    void saveCopy(const std::filesystem::path& file, const Work& finish);
    /// Saves a copy at `file` and switches to it. An untitled file is removed.
    void saveAs(const std::filesystem::path& file);
    /// Removes the file if it is untitled and open nowhere else, and leaves an empty project.
    void discardIfUntitled();

    ProjectStorage getStorage();

private:
    [[nodiscard]] bool isUntitled() const;
    void moveToUntitledFile();
    void moveToMemory();

    std::recursive_mutex mutex_;
    std::filesystem::path untitledDirectory_;
    std::unique_ptr<Database> database_;
    std::string trouble_;
};

} // namespace sparselens
