#pragma once

#include "core/schema/step_descriptor.h"

namespace sparselens {

struct RestrictSettings {
    std::filesystem::path words = {};
    std::optional<std::size_t> top = {};
    std::string where = {}; ///< A RowCondition.
};

/// Keeps the first `top` rows, of those the words that a file lists, and of those the ones that meet a condition.
/// The report has `missing`, the number of listed words that are not there, and the array "missing" has them.
Step makeRestrictStep(const RestrictSettings& settings);
RestrictSettings parseRestrictSettings(const Json& stored);
extern const StepDescriptor restrictKind;

} // namespace sparselens
