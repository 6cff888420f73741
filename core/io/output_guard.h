#pragma once

#include "core/base/error.h"

#include <filesystem>
#include <functional>
#include <vector>

namespace sparselens {

inline constexpr const char* projectExtension = ".slens";

/// Writing an output would destroy data that no earlier run of the same command can restore.
class OutputConflict : public Error {
public:
    OutputConflict(const std::filesystem::path& output, const std::string& cause)
        : Error(output.string(), cause + "; nothing was written, so choose another name for the output") {}
};

/// Decides which paths may be written, for the command line and the GUI. Replacing an earlier output is allowed. Files
/// are compared by identity, so links and other spellings of a path make no difference. The checks throw
/// OutputConflict, or Error for a path that cannot be written.
class OutputGuard {
public:
    /// Protects a file with its sidecar files, a MODEL, or the files directly inside a directory.
    void addInput(const std::filesystem::path& path) { inputs_.push_back(path); }

    /// Refuses to replace an input, a project, or a file of any MODEL.
    void checkReplaceable(const std::filesystem::path& path) const;
    /// Also refuses a path that is not writable, that an earlier call has reserved, or that is an annotation table.
    void reserveFile(const std::filesystem::path& path);
    /// As reserveFile(), but the caller compares an existing annotation table with checkAnnotationsPreserved().
    void reserveAnnotationFile(const std::filesystem::path& path);
    /// For the files in `directory` whose names satisfy `isOutputName`. The directory need not exist.
    void checkDirectory(const std::filesystem::path& directory,
                        const std::function<bool(const std::string& name)>& isOutputName) const;
    /// For a whole MODEL, which may replace a MODEL that is not an input.
    void checkModel(const std::filesystem::path& directory) const;

private:
    void checkNotInput(const std::filesystem::path& path) const;

    std::vector<std::filesystem::path> inputs_;
    std::vector<std::filesystem::path> reserved_;
};

} // namespace sparselens
