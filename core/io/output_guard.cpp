#include "core/io/output_guard.h"

#include "core/io/annotation_file.h"
#include "core/io/bytes/output.h"
#include "core/io/model_directory.h"
#include "core/io/sidecar_files.h"
#include "core/io/tables/arrow_table.h"

#include <algorithm>

namespace sparselens {
namespace {

namespace fs = std::filesystem;

bool isSameFile(const fs::path& first, const fs::path& second) {
    std::error_code ignored;
    return fs::equivalent(first, second, ignored);
}

/// The files that reading `input` can open. Those of a MODEL are left to the check of the directory.
std::vector<fs::path> listInputFiles(const fs::path& input) {
    std::error_code ignored;
    if (isModelDirectory(input))
        return {};
    if (fs::is_directory(input, ignored)) {
        std::vector<fs::path> files = listShardFiles(input);
        files.append_range(fs::directory_iterator(input, ignored));
        return files;
    }
    std::vector<fs::path> files = listSidecarFiles(input);
    files.push_back(input);
    return files;
}

} // namespace

void OutputGuard::checkNotInput(const fs::path& path) const {
    for (const fs::path& input : inputs_) {
        for (const fs::path& file : listInputFiles(input)) {
            if (isSameFile(file, path))
                throw OutputConflict(path, "this would replace the input " + file.string());
        }
    }
}

void OutputGuard::checkReplaceable(const fs::path& path) const {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored))
        return;
    checkNotInput(path);
    if (resolveOutputPath(path).extension() == projectExtension)
        throw OutputConflict(path, "this would replace a project");
    for (const fs::path& file : {fs::absolute(path), resolveOutputPath(path)}) {
        if ((std::ranges::contains(modelFileNames, file.filename()) || file.filename() == modelMetadataName ||
             file.filename() == "encoder.npy") &&
            isModelDirectory(file.parent_path()))
            throw OutputConflict(path, "this would replace a file of the model " + file.parent_path().string());
    }
}

void OutputGuard::reserveFile(const fs::path& path) {
    reserveAnnotationFile(path);
    checkNoAnnotations(path);
}

void OutputGuard::reserveAnnotationFile(const fs::path& path) {
    // Opening a pipe would block, and closing it would end its reader's input.
    if (std::error_code ignored; fs::is_other(path, ignored))
        return;
    checkReplaceable(path);
    if (std::ranges::contains(reserved_, resolveOutputPath(path)))
        throw OutputConflict(path, "two outputs have this path");
    reserved_.push_back(resolveOutputPath(path));
    const OutputFile trial(path);
}

void OutputGuard::checkDirectory(const fs::path& directory,
                                 const std::function<bool(const std::string&)>& isOutputName) const {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(directory, ignored)) {
        if (isOutputName(entry.path().filename().string()))
            checkReplaceable(entry.path());
    }
    const OutputSet trial(directory);
}

void OutputGuard::checkModel(const fs::path& directory) const {
    for (const fs::path& input : inputs_) {
        if (isSameFile(input, directory))
            throw OutputConflict(directory, "this would replace the input " + input.string());
    }
    for (const char* name : modelFileNames)
        checkNotInput(directory / name);
    checkModelDestination(directory);
}

} // namespace sparselens
