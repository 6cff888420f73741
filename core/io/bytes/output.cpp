#include "core/io/bytes/output.h"

#include "core/base/error.h"
#include "core/io/bytes/input_stream.h"
#include "core/io/bytes/staging_directory.h"

#include <ranges>
#include <utility>
#include <vector>

namespace sparselens {
namespace {

namespace fs = std::filesystem;

/// The device writes each block of this size while the next one is produced.
constexpr std::size_t writebackBytes = 4 << 20;

Error makeWriteError(const fs::path& path, const std::string& cause) {
    return {path.string(), "cannot be written: " + cause};
}

/// Calls `operation`, and reports a std::system_error as an Error about `path`.
template <class Operation>
auto translateErrors(const fs::path& path, Operation operation) {
    try {
        return operation();
    } catch (const std::system_error& error) {
        throw makeWriteError(path, error.code().message());
    }
}

/// Renames that are rolled back, in reverse order, unless they are confirmed.
class RenameTransaction {
public:
    RenameTransaction() = default;
    RenameTransaction(const RenameTransaction&) = delete;
    RenameTransaction& operator=(const RenameTransaction&) = delete;
    ~RenameTransaction() {
        std::error_code ignored;
        for (const auto& [source, destination] : renames_ | std::views::reverse)
            fs::rename(destination, source, ignored);
    }

    void rename(const fs::path& source, const fs::path& destination) {
        fs::rename(source, destination);
        renames_.emplace_back(source, destination);
    }
    void confirm() { renames_.clear(); }

private:
    std::vector<std::pair<fs::path, fs::path>> renames_;
};

bool areFilesEqual(const fs::path& first, const fs::path& second) {
    return fs::is_regular_file(second) && fs::file_size(first) == fs::file_size(second) &&
           hasContents(second, InputStream::fromFile(first).take(UINT64_MAX));
}

} // namespace

fs::path resolveOutputPath(const fs::path& path) {
    if (path.empty())
        throw makeWriteError(path, "the name is empty");
    // weakly_canonical() would cancel "absent/..", giving a file that no check of `path` has examined.
    fs::path prefix;
    for (const fs::path& component : path) {
        if (std::error_code ignored; component == ".." && !prefix.empty() && !fs::is_directory(prefix, ignored))
            throw makeWriteError(path, prefix.string() + " is not a directory");
        prefix /= component;
    }
    return translateErrors(path, [&] {
        // weakly_canonical() fails if a concurrent writer renames the last component, so that is resolved only if
        // needed.
        const fs::path absolute = fs::absolute(path);
        const fs::file_status status = fs::symlink_status(absolute);
        if (absolute.has_filename() && absolute.filename() != "." && !fs::is_symlink(status) &&
            !fs::is_directory(status))
            return fs::weakly_canonical(absolute.parent_path()) / absolute.filename();
        const fs::path target = fs::weakly_canonical(absolute);
        return target.has_filename() ? target : target.parent_path();
    });
}

bool hasContents(const fs::path& path, std::string_view bytes) try {
    std::error_code error;
    return fs::file_size(path, error) == bytes.size() && !error &&
           InputStream::fromFile(path).take(bytes.size()) == bytes;
} catch (const Error&) {
    return false; // A concurrent writer can rename the file between file_size() and the read.
}

OutputFile::OutputFile(const fs::path& path, std::shared_ptr<StagingDirectory> staging)
    : path_(path), target_(path), draft_(path) {
    std::error_code ignored;
    const fs::file_status existing = fs::status(path, ignored);
    if (fs::is_directory(existing))
        throw makeWriteError(path, "it is a directory");
    // A device or a pipe, like /dev/stdout, must not be replaced.
    if (!fs::is_other(existing)) {
        target_ = resolveOutputPath(path);
        // The target of a link can be on another file system.
        staging_ = staging && !fs::is_symlink(path, ignored) ? std::move(staging) : translateErrors(path, [&] {
            return std::make_shared<StagingDirectory>(target_.parent_path());
        });
        draft_ = staging_->getDraftDirectory() / target_.filename();
    }
    file_ = std::fopen(draft_.c_str(), "wbe");
    if (!file_)
        throw makeWriteError(path, getErrnoMessage());
    if (fs::is_regular_file(existing))
        fs::permissions(draft_, existing.permissions() | fs::perms::owner_write, ignored);
}

OutputFile::~OutputFile() {
    if (file_)
        std::fclose(file_);
}

void OutputFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::size_t count = std::min(bytes.size(), writebackBytes - dirtyByteCount_);
        if (std::fwrite(bytes.data(), 1, count, file_) != count)
            throw makeWriteError(path_, getErrnoMessage());
        bytes.remove_prefix(count);
        dirtyByteCount_ = (dirtyByteCount_ + count) % writebackBytes;
        if (dirtyByteCount_ == 0)
            startWriteback(file_);
    }
}

void OutputFile::close() {
    if (!file_)
        return;
    if (std::fflush(file_) != 0)
        throw makeWriteError(path_, getErrnoMessage());
    startWriteback(file_);
    if (std::fclose(std::exchange(file_, nullptr)) != 0)
        throw makeWriteError(path_, getErrnoMessage());
}

void OutputFile::commit() {
    close();
    if (!staging_)
        return;
    translateErrors(path_, [&] {
        syncToDevice(draft_);
        fs::rename(draft_, target_);
        syncToDevice(target_.parent_path());
    });
    staging_.reset();
}

void writeFile(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

OutputSet::OutputSet(const fs::path& directory)
    : directory_(directory), target_(resolveOutputPath(directory.empty() ? "." : directory)),
      isNewDirectory_(translateErrors(directory, [&] { return !fs::exists(target_); })) {
    staging_ = translateErrors(directory.empty() ? "." : directory, [&] {
        if (isNewDirectory_)
            fs::create_directories(target_.parent_path());
        return std::make_shared<StagingDirectory>(isNewDirectory_ ? target_.parent_path() : target_);
    });
}

OutputFile& OutputSet::add(const fs::path& name) {
    return files_.emplace_back(directory_ / name, staging_);
}

void OutputSet::add(const fs::path& name, std::string_view bytes) {
    OutputFile& file = add(name);
    file.write(bytes);
    file.close();
}

void OutputSet::commit() {
    for (OutputFile& file : files_)
        file.close();
    for (const OutputFile& file : files_) {
        if (file.staging_)
            translateErrors(file.path_, [&] { syncToDevice(file.draft_); });
    }
    translateErrors(directory_ / (isNewDirectory_ || files_.empty() ? "" : files_.front().path_.filename()), [&] {
        // The rename fails if another process has filled the directory meanwhile.
        std::error_code error = std::make_error_code(std::errc::file_exists);
        if (isNewDirectory_) {
            syncToDevice(staging_->getDraftDirectory());
            fs::rename(staging_->getDraftDirectory(), target_, error);
        }
        if (error)
            replaceFiles();
        else
            syncToDevice(target_.parent_path());
    });
    files_.clear();
    staging_.reset();
}

void OutputSet::replaceFiles() {
    const auto lock = FileLock::acquire(target_ / commitLockName);
    // An unchanged file stays, since another set may share it, as x.npy and x.npz share x.words.txt.
    std::vector<const OutputFile*> changed;
    for (const OutputFile& file : files_) {
        if (file.staging_ && (&file == &files_.front() || !areFilesEqual(file.draft_, file.target_)))
            changed.push_back(&file);
    }

    RenameTransaction renames;
    std::erase_if(obsoleteNames_, [&](const fs::path& name) { return !fs::exists(target_ / name); });
    if (changed.size() > 1 || !obsoleteNames_.empty()) {
        for (const OutputFile* file : changed) {
            if (fs::exists(file->target_))
                renames.rename(file->target_, file->staging_->getBackupPath(file->target_.filename()));
        }
    }
    for (const fs::path& name : obsoleteNames_)
        renames.rename(target_ / name, staging_->getBackupPath(name));
    // Journalling file systems keep the order of renames through a power failure.
    for (const OutputFile* file : changed | std::views::reverse)
        renames.rename(file->draft_, file->target_);
    renames.confirm();
    syncToDevice(target_);
}

} // namespace sparselens
