#pragma once

#include "core/io/output_guard.h"
#include "core/project/item.h"
#include "core/project/storage.h"

namespace sparselens {

class ExtractedFiles;
class ProjectFile;
class ResultCache;

/// Vectors larger than this byte count are not embedded: the project refers to their file.
inline constexpr std::size_t maxEmbeddedInputBytes = 8 << 20;

/// Steps with their results in one SQLite file. Every change is on disk when its call returns. It is thread-safe, and
/// several processes may have one file open. Calls block on disk I/O, and throw Error.
class Project {
public:
    /// An untitled project. It is saved in `untitledDirectory` from its first change on, or kept in memory if that is
    /// empty.
    explicit Project(const std::filesystem::path& untitledDirectory = {});
    /// Opens a file, reading none of its arrays. If it cannot be written, the project continues in `untitledDirectory`.
    /// The input files of a portable copy are extracted below that directory.
    Project(const std::filesystem::path& file, const std::filesystem::path& untitledDirectory);
    /// Deleted items are purged when the last connection to the project closes.
    ~Project();

    ProjectStorage getStorage();
    Catalogue getCatalogue();
    Item getItem(ItemId id);

    /// Records a step before it runs, so that it can be resumed if the run is interrupted.
    ItemId add(const std::string& name, const Step& step, std::span<const ItemId> inputs = {});
    /// Runs an item's step, unless the project has a result with the same key, and stores the result. Returns whether
    /// anything was computed. Throws Cancelled if stopped.
    bool run(ItemId id, const TaskContext& task = {}, const FitExecution& execution = {});
    /// A finished item's result, loaded lazily.
    ResultPtr getResult(ItemId id, const TaskContext& task = {});

    void rename(ItemId id, const std::string& name);
    void setNote(ItemId id, const std::string& note);
    /// An empty text removes the label.
    void setLabel(ItemId id, std::size_t dimension, const std::string& text);
    /// Replaces all of an item's labels, tags and notes of dimensions.
    void setAnnotations(ItemId id, const Annotations& annotations);
    /// Deletes an item and its descendants. Returns what restore() needs to undo that.
    std::vector<ItemId> remove(ItemId id);
    void restore(std::span<const ItemId> ids);
    /// Sets a new path for one of an item's files. Throws Error if the contents at that path differ.
    void relocate(ItemId id, std::size_t file, const std::filesystem::path& path, const TaskContext& task = {});

    /// Other persistent state, such as figure settings, by key.
    std::map<std::string, Json> getState();
    /// Null removes the key.
    void setState(const std::string& key, const Json& value);
    /// As setState(), for view state such as the open tab. It is skipped in a read-only project.
    void setViewState(const std::string& key, const Json& value);

    /// Saves a copy and switches to it. An untitled project's own file is removed.
    void saveAs(const std::filesystem::path& file);
    /// Writes a self-contained copy. Returns the input files that it lacks, because they are missing or changed.
    std::vector<std::filesystem::path> savePortableCopy(const std::filesystem::path& file,
                                                        const TaskContext& task = {});

    /// Protects the project's own file and every file that its items and views read.
    OutputGuard makeOutputGuard();

private:
    void close();

    std::unique_ptr<ProjectFile> file_;
    std::unique_ptr<ResultCache> cache_;
    std::unique_ptr<ExtractedFiles> extracted_;
};

} // namespace sparselens
