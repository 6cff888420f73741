#include "core/steps/common/view_settings.h"

#include <ranges>

namespace sparselens {

ViewArguments ViewArguments::fromViews(std::span<const ViewSettings> views) {
    return {{std::from_range, views | std::views::transform(&ViewSettings::weight)},
            {std::from_range, views | std::views::transform(&ViewSettings::normalization)}};
}

std::vector<ViewSettings> ViewArguments::toViews() const {
    std::vector<ViewSettings> views;
    for (const auto& [normalization, weight] : std::views::zip(normalizations, weights))
        views.push_back({normalization, weight});
    return views;
}

Parameter& addWeights(ParameterList& list, std::vector<double>& weights) {
    return list.add(weightKey, weights, "The weight of each input").setPerInput(1.0).setRange(0).setUnit("W");
}

void addNormalizations(ParameterList& list, std::vector<std::optional<Normalization>>& normalizations,
                       std::string defaultText) {
    list.add(normalizeKey, normalizations, "The normalisation of each input", normalizationNames)
        .setPerInput(defaultKeyword)
        .setDefaultText(std::move(defaultText));
}

Json serializeViews(std::span<const ViewSettings> views) {
    Json stored = Json::array();
    for (const ViewSettings& view : views) {
        Json& entry = stored.emplace_back(Json{{weightKey, view.weight}});
        if (view.normalization)
            entry[normalizeKey] = getName(*view.normalization);
    }
    return stored;
}

std::vector<ViewSettings> parseViews(const Json& stored) {
    std::vector<ViewSettings> views;
    for (const Json& entry : stored) {
        ViewSettings& view = views.emplace_back(std::nullopt, entry.at(weightKey));
        if (entry.contains(normalizeKey))
            view.normalization = parseNormalization(entry[normalizeKey].get<std::string>());
    }
    return views;
}

} // namespace sparselens
