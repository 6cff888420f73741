#pragma once

#include "core/io/bytes/open_input.h"
#include "core/io/bytes/output.h"
#include "core/io/vectors/read_job.h"

namespace sparselens {

/// Which spaces inside a word a format can hold.
enum class SpaceSupport {
    None,
    BeforeText, ///< Spaces separate the fields, so one that precedes a number would be ambiguous.
    All
};

/// The arguments of a format's writer.
struct WriteJob {
    OutputFile& file;
    const Embedding& vectors;
    const Lexicon& words; ///< Those of `vectors`, changed as far as the format's SpaceSupport requires.
    const TaskContext& task;
    std::vector<Warning>& warnings;
};

/// A file format of vectors. Each is defined in one file of this directory, and listed in registry.cpp.
struct VectorFormat {
    std::string_view name; ///< As --format takes it.
    /// Unset if `input` is of another format, and then it must not have been consumed. Sets `job.format`.
    /// Null for a format that another entry reads, or that is delimited text.
    std::optional<LabelledRows> (*read)(OpenedInput& input, ReadJob& job) = nullptr;

    /// Null for a format that is only read; the other members are then unused.
    void (*write)(const WriteJob& job) = nullptr;
    std::string_view extension = {};
    std::string_view title = {};
    std::optional<SpaceSupport> spaceSupport = SpaceSupport::All; ///< Unset if words are written unchanged.
    bool holdsMetadata = false; ///< In the file itself. A format with a word list has it in a further file.
};

/// In the order in which readers are tried.
std::span<const VectorFormat* const> listVectorFormats();
/// Those that have a writer.
const std::vector<const VectorFormat*>& listOutputFormats();
/// By extension. Throws Error, listing the extensions, for any other.
const VectorFormat& getOutputFormat(const std::filesystem::path& path);

} // namespace sparselens
