#pragma once

// The entry "checksums" of a MODEL's run.json, with an XXH3-128 hash for each file. They cover the parsed contents, so
// other line endings or another zip compression change nothing.

#include "core/data/lexicon.h"
#include "core/data/sparse_matrix.h"

#include <nlohmann/json_fwd.hpp>

#include <filesystem>

namespace sparselens {

void addModelChecksums(nlohmann::json& run, const Matrix& dictionary, const SparseMatrix& codes, const Lexicon& words);

/// Throws Error, naming the file in `directory` whose checksum fails. A `run` without checksums passes.
void verifyModelChecksums(const std::filesystem::path& directory, const nlohmann::json& run, const Matrix& dictionary,
                          const SparseMatrix& codes, const Lexicon& words);

} // namespace sparselens
