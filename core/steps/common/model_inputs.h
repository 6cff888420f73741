#pragma once

#include "core/schema/step_descriptor.h"

namespace sparselens {

// Helpers for the kinds that take or produce a model.

/// Throws Error unless the input is a model with a dictionary.
const Model& getModel(const Input& input);
/// The model's views with the vectors' column count, or the `requested` one if it matches. Throws Error if none does.
std::vector<std::size_t> findCompatibleViews(const Model& model, const Input& vectors,
                                             std::optional<std::size_t> requested);

/// Wraps a model in a Result, with its report.
Result makeModelResult(Model model, std::vector<Warning> warnings);

/// For each of a model's views, the input with exactly the vectors that were fitted. Throws Error if one is missing.
std::vector<Input> findFittedViews(const Model& model, std::span<const Input> specified);

} // namespace sparselens
