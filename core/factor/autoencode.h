#pragma once

#include "core/factor/encode.h"

namespace sparselens {

/// encode() for a model whose coding rule is an Autoencoder, and vectors of its width. The objective is half the
/// squared error per row. It and the FVU are in the units of the input.
Fitted applyAutoencoder(const Model& model, const EncodeInput& input, const TaskContext& task);

} // namespace sparselens
