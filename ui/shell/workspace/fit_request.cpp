#include "ui/shell/workspace/fit_request.h"

#include <fmt/format.h>

namespace sparselens {

const FitPreset& getDefaultPreset(bool joint) {
    return *std::ranges::find(fitPresets, joint, &FitPreset::joint);
}

FitRequest makeDefaultFitRequest(const std::vector<ItemId>& inputs) {
    const FitPreset& preset = getDefaultPreset(inputs.size() > 1);
    FitRequest request{inputs, {}};
    request.settings.options.dimensions = preset.dimensions;
    request.settings.options.lambda = preset.lambda;
    request.settings.views.assign(inputs.size(), {preset.normalization});
    return request;
}

std::string getName(const FitRequest& request) {
    const FitOptions& options = request.settings.options;
    return fmt::format("{} {}, {}{}{}", request.inputs.size() > 1 ? "JNNSE" : "NNSE", options.dimensions,
                       options.active     ? fmt::format("K {}", *options.active)
                       : options.sparsity ? fmt::format("{:g}% zeros", 100 * *options.sparsity)
                                          : fmt::format("λ {:g}", options.lambda),
                       options.tree.empty() ? "" : ", tree " + formatBranching(options.tree),
                       options.seed == 0 ? "" : fmt::format(", seed {}", options.seed));
}

} // namespace sparselens
