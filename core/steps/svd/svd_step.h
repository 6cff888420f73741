#pragma once

#include "core/schema/step_descriptor.h"

namespace sparselens {

struct SvdSettings {
    std::size_t dimensions = 0;
    std::optional<Normalization> normalization = {}; ///< Unset means chooseScaleSafeNormalization().
};

/// The report has `singular_values` and `kept_variance`.
Step makeSvdStep(std::size_t dimensions, std::optional<Normalization> normalization = {});
SvdSettings parseSvdSettings(const Json& stored);
extern const StepDescriptor svdKind;

} // namespace sparselens
