#pragma once

#include "core/data/model.h"

#include <nlohmann/json_fwd.hpp>

#include <array>
#include <filesystem>

namespace sparselens {

inline constexpr std::array<const char*, 4> modelFileNames{"codes.npz", "dictionary.npy", "words.txt", "run.json"};

/// Present only if the rows have metadata, or labels that words.txt cannot hold.
inline constexpr const char* modelMetadataName = "metadata.jsonl";

bool isModelDirectory(const std::filesystem::path& directory);
/// Throws Error unless writeModel() may use the path: call it before a long fit.
void checkModelDestination(const std::filesystem::path& directory);

/// Writes the directory atomically. It replaces a MODEL or an empty directory, and nothing else. `settings` goes into
/// run.json under that name.
void writeModel(const std::filesystem::path& directory, const Model& model, const nlohmann::json& settings,
                const TaskContext& task = {});
Model readModel(const std::filesystem::path& directory, const TaskContext& task = {});

/// The same with the codes separate, for a reader that may keep only some of them.
struct ModelFiles {
    Model model;
    RowInfo rows;
    SparseMatrix codes;
};
ModelFiles readModelFiles(const std::filesystem::path& directory, const TaskContext& task = {});

} // namespace sparselens
