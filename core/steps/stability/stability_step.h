#pragma once

#include "core/steps/common/dimension_reports.h"

namespace sparselens {

inline constexpr std::size_t maxRefits = 100;

struct StabilitySettings {
    std::size_t refits = 4;
};

/// Refits the model with `refits` other seeds. The inputs are the model and the vectors that it was fitted to.
Step makeStabilityStep(std::size_t refits);
StabilitySettings parseStabilitySettings(const Json& stored);
extern const StepDescriptor stabilityKind;

struct StabilityReport : ModelsReport {
    std::size_t refits = 0;
    std::size_t dimensions = 0;
    double meanReproducibility = 0;
    std::size_t reproducible = 0;             ///< The number of dimensions that reach dimensionMatchThreshold.
    std::vector<double> reproducibility = {}; ///< By dimension: the mean correlation with its match in each refit.
    std::vector<double> lowest = {};          ///< Likewise the minimum.
};
SPARSELENS_DERIVED_JSON_FIELDS(StabilityReport, ModelsReport, refits, dimensions, meanReproducibility, reproducible,
                               reproducibility, lowest)

} // namespace sparselens
