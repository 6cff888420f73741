#pragma once

#include "core/project/item.h"
#include "core/steps/fit/fit_step.h"

namespace sparselens {

struct FitRequest {
    std::vector<ItemId> inputs;
    FitSettings settings; ///< With one view for each input.
};

/// The settings of a published model.
struct FitPreset {
    const char* title;
    std::size_t dimensions;
    double lambda;
    std::optional<Normalization> normalization; ///< Unset is automatic, which gives `word` for inputs like the paper's.
    bool joint;
};

inline constexpr std::array<FitPreset, 6> fitPresets{{
    {"Derby et al.: text NNSE", 200, 0.05, std::nullopt, false},
    {"Derby et al.: image NNSE", 1000, 0.05, std::nullopt, false},
    {"Derby et al.: joint JNNSE", 200, 0.025, std::nullopt, true},
    {"Berend et al.: 200 dimensions", 200, 0.3, Normalization::Unit, false},
    {"Berend et al.: 300 dimensions", 300, 0.3, Normalization::Unit, false},
    {"Berend et al.: 1,000 dimensions", 1000, 0.3, Normalization::Unit, false},
}};

/// Derby et al.'s joint model, or their text model.
const FitPreset& getDefaultPreset(bool joint);
/// With the default preset for that input count.
FitRequest makeDefaultFitRequest(const std::vector<ItemId>& inputs);

/// For example "NNSE 200, λ 0.05". The tree shows what it was made from.
std::string getName(const FitRequest& request);

} // namespace sparselens
