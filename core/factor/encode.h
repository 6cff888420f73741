#pragma once

#include "core/factor/fit.h"

namespace sparselens {

struct EncodeInput {
    EmbeddingPtr vectors;
    std::string name;
    /// The model's view for these vectors. Unset: matched by position if all views are given, else by width.
    std::optional<std::size_t> view;
};

/// The exact codes of new words under a model's dictionary, coding rule and normalisation. A word is coded from
/// whichever of the given views have it.
Fitted encode(const Model& model, std::span<const EncodeInput> inputs, const TaskContext& task = {});

} // namespace sparselens
