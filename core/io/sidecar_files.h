#pragma once

#include "core/io/read_options.h"

#include <vector>

namespace sparselens {

/// The path of an unlabelled matrix's word list, for writing and reading: "x.words.txt" for "x.npy" and "x.npz", and
/// "x.metadata.tsv" for "x.tsv". Empty for other extensions.
std::filesystem::path getLabelSidecarPath(std::filesystem::path matrix);

/// Likewise for the metadata of its rows: "x.metadata.jsonl".
std::filesystem::path getMetadataSidecarPath(const std::filesystem::path& matrix);

/// Completes a request with the file's sidecar: its word list, or the Embedding Projector configuration that describes
/// it. If `path` is such a configuration, it becomes the tensor that `options.member` names. Idempotent.
void findSidecarFiles(std::filesystem::path& path, ReadOptions& options);

/// Every file that findSidecarFiles() can select for `path`. They need not exist.
std::vector<std::filesystem::path> listSidecarFiles(const std::filesystem::path& path);

} // namespace sparselens
