#pragma once

#include "core/base/error.h"
#include "core/base/task_context.h"
#include "core/data/embedding.h"
#include "core/io/formats/vector_format.h"
#include "core/io/output_guard.h"

#include <array>
#include <filesystem>

namespace sparselens {

struct WrittenVectors {
    std::vector<std::filesystem::path> files; ///< The vectors, then the files of their words and metadata, if any.
    std::vector<Warning> warnings;
};

/// Reserves `path` in the guard, and refuses to replace a sidecar word list that has user-added columns. Call it before
/// long work.
void reserveVectorsOutput(OutputGuard& guard, const std::filesystem::path& path, const VectorFormat& format);

/// Writes every value so that it reads back exactly. Nothing is left behind if it fails or is cancelled.
/// Throws OutputConflict if it would change a word list that `guard` protects or that another matrix uses.
WrittenVectors writeVectors(const std::filesystem::path& path, const Embedding& vectors, const VectorFormat& format,
                            const TaskContext& task = {}, const OutputGuard& guard = {});

} // namespace sparselens
