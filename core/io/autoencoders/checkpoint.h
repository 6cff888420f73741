#pragma once

// Checkpoints of sparse autoencoders from SAELens, sparsify, Gemma Scope and dictionary_learning.

#include "core/data/model.h"

#include <filesystem>

namespace sparselens {

struct CheckpointFiles {
    std::filesystem::path weights;
    std::filesystem::path config = {}; ///< Empty if there is none.
};

/// Whether the path is a weights file under its library's name, the configuration beside one, or their directory.
bool isAutoencoderCheckpoint(const std::filesystem::path& path);

/// The files of such a path. Any other file is taken to be the weights.
CheckpointFiles findCheckpointFiles(const std::filesystem::path& path);

/// A model without rows. Throws Error for a variant whose codes would differ from its library's.
Model readAutoencoder(const CheckpointFiles& files, const TaskContext& task = {});

} // namespace sparselens
