#pragma once

#include "core/data/model.h"

#include <nlohmann/json_fwd.hpp>

namespace sparselens {

/// The form in which a fit step, a MODEL and a project store the options. The keys are those of the command line.
nlohmann::json serializeFitOptions(const FitOptions& options);
/// Throws nlohmann::json::exception or Error.
FitOptions parseFitOptions(const nlohmann::json& json);

/// The fields that a MODEL's run.json and a model's layout in a project have in common.
nlohmann::json serializeFitRecord(const Model& model);
/// Sets the options, coding rule, convergence flag and FVU of a stored model whose dictionary has been read. Release
/// 0.1.0 stored only the seed and the tree in `record`, so the other options then come from `stepSettings`.
void restoreFitRecord(Model& model, double lambda, const nlohmann::json& record, const nlohmann::json& stepSettings);

} // namespace sparselens
