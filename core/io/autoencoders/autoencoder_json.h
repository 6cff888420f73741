#pragma once

#include "core/data/autoencoder.h"

#include <nlohmann/json_fwd.hpp>

namespace sparselens {

/// All but the `encoder` matrix, as a MODEL directory and a project store it.
nlohmann::json serializeAutoencoder(const Autoencoder& autoencoder);

/// Makes the autoencoder the coding rule of `model`. Throws Error about `source` if they do not fit together.
void restoreAutoencoder(Model& model, const nlohmann::json& record, Matrix encoder, const std::string& source);

} // namespace sparselens
