#include "core/inspect/modality.h"

#include <fmt/format.h>

namespace sparselens {

double computeModalityThreshold(const Coherence& view) {
    std::vector<double> known;
    for (const std::optional<double> value : view) {
        if (value)
            known.push_back(*value);
    }
    std::ranges::sort(known, std::greater());
    return std::max(0.05, known.empty() ? 0 : known[known.size() / 10] / 3);
}

std::vector<std::string> getModalities(std::span<const std::string> names, std::span<const Coherence> views) {
    std::vector<double> thresholds;
    std::ranges::transform(views, std::back_inserter(thresholds), computeModalityThreshold);
    const bool isPair = views.size() == 2;
    std::vector<std::string> modalities;
    for (std::size_t dimension = 0; dimension < views.front().size(); ++dimension) {
        std::vector<std::string> own;
        for (std::size_t v = 0; v < views.size(); ++v) {
            if (views[v][dimension] >= thresholds[v])
                own.push_back(names[v]);
        }
        modalities.push_back(own.empty()                  ? isPair ? "neither" : "none"
                             : own.size() == views.size() ? isPair ? "both" : "all"
                                                          : fmt::format("{}", fmt::join(own, " + ")));
    }
    return modalities;
}

} // namespace sparselens
