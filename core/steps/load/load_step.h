#pragma once

#include "core/io/read_options.h"
#include "core/schema/step_descriptor.h"

namespace sparselens {

struct LoadSettings {
    std::filesystem::path path; ///< A file of vectors, or a MODEL directory.
    ReadOptions options = {};
    /// Whether the report has `files`. Hashing reads them to the end, which a caller that stores nothing can skip.
    bool hashFiles = true;
};

/// Reads vectors; it has no inputs. The result has a model if `path` is a MODEL directory. The report has `words`,
/// `dimensions`, `format`, `detected`, `sparse` and `files`: a {path, hash} for each file that it reads, in order.
/// Files that are found beside the vectors, such as their word list, are named in the step.
Step loadStep(const LoadSettings& settings);

LoadSettings parseLoadSettings(const Json& stored);
extern const StepDescriptor loadKind;

/// The parameters of `loadKind` that specify how to read a file, which every command that reads vectors has.
void describeReadOptions(ParameterList& list, ReadOptions& options);

} // namespace sparselens
