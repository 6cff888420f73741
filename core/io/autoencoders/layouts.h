#pragma once

#include "core/data/autoencoder.h"
#include "core/io/autoencoders/checkpoint.h"
#include "core/io/autoencoders/tensor_reader.h"

#include <nlohmann/json.hpp>

namespace sparselens {

/// A checkpoint that is being converted to the form of an Autoencoder.
struct CheckpointImport {
    CheckpointFiles files;
    nlohmann::json config; ///< An empty object if there is no file.
    TensorReader tensors;
    Autoencoder autoencoder = {};
    Matrix decoder = {};
};

/// Identifies the library by the configuration and the tensors' names, and fills `autoencoder` and `decoder`.
void convertCheckpoint(CheckpointImport& checkpoint);

} // namespace sparselens
