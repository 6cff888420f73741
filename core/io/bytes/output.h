#pragma once

#include <cstdio>
#include <deque>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace sparselens {

class StagingDirectory;

template <class T>
std::string_view getBytes(std::span<T> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

/// A file that is created atomically by commit(). Until then an existing file of that name is untouched. Every failure
/// throws Error.
class OutputFile {
public:
    /// `staging` is shared by the files of an OutputSet. If it is null, the file gets its own.
    explicit OutputFile(const std::filesystem::path& path, std::shared_ptr<StagingDirectory> staging = nullptr);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    [[nodiscard]] const std::filesystem::path& getPath() const { return path_; }
    /// The temporary path used until commit(), for libraries that open files themselves.
    [[nodiscard]] const std::filesystem::path& getDraftPath() const { return draft_; }

    void write(std::string_view bytes);
    void close();
    /// Syncs the file to the device, then renames it.
    void commit();

private:
    friend class OutputSet;

    std::filesystem::path path_;
    std::filesystem::path target_; ///< With symbolic links resolved.
    std::filesystem::path draft_;
    std::shared_ptr<StagingDirectory> staging_; ///< Null for a device or a pipe, which is written directly.
    std::FILE* file_ = nullptr;
    std::size_t dirtyByteCount_ = 0;
};

/// Writes a whole file through OutputFile.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// Files of one directory that belong together. Even if the process is killed or another one commits the same names,
/// old and new files are never present together, and the primary file is present only with all the others.
/// Other files in the directory are untouched. Every failure throws Error.
class OutputSet {
public:
    /// If `directory` does not exist, commit() creates it with all its files in one rename.
    explicit OutputSet(const std::filesystem::path& directory);

    /// The first file that is added is the primary one, without which readers refuse the set.
    OutputFile& add(const std::filesystem::path& name);
    void add(const std::filesystem::path& name, std::string_view bytes);
    /// A file of an earlier set that this one lacks.
    void remove(const std::filesystem::path& name) { obsoleteNames_.push_back(name); }
    void commit();

private:
    void replaceFiles();

    std::filesystem::path directory_;
    std::filesystem::path target_; ///< With symbolic links resolved.
    bool isNewDirectory_;
    std::shared_ptr<StagingDirectory> staging_;
    std::deque<OutputFile> files_;
    std::vector<std::filesystem::path> obsoleteNames_;
};

/// The absolute path that writing to `path` replaces, with symbolic links resolved. Throws Error.
std::filesystem::path resolveOutputPath(const std::filesystem::path& path);

/// Whether `path` is a regular file with exactly these bytes.
bool hasContents(const std::filesystem::path& path, std::string_view bytes);

} // namespace sparselens
