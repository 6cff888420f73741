#pragma once

#include "core/schema/step_descriptor.h"
#include "core/transform/pool.h"

namespace sparselens {

struct PoolSettings {
    Pooling pooling = Pooling::Mean;
    std::string column = {}; ///< Whose values group the rows. Empty means their labels.
};

Step makePoolStep(const PoolSettings& settings);
PoolSettings parsePoolSettings(const Json& stored);

extern const StepDescriptor poolKind;

} // namespace sparselens
