#include "ui/features/lattice/lattice_view_state.h"

namespace sparselens {
namespace {

template <class ViewState, class Visit>
void forEachViewStateField(ViewState& viewState, Visit visit) {
    visit("full_labels", viewState.style.fullLabels);
    visit("walked_objects", viewState.walkedObjects);
    visit("walked_intents", viewState.walkedIntents);
    visit("arranged", viewState.arrangement.diagram);
    visit("places", viewState.arrangement.positions);
}

} // namespace

Json toJson(const LatticeViewState& viewState) {
    Json json{{"settings", makeLatticeStep(viewState.settings).settings},
              {"size", nodeSizeNames[std::size_t(viewState.style.size)]}};
    forEachViewStateField(viewState, [&](const char* key, const auto& value) { json[key] = value; });
    return json;
}

std::optional<LatticeViewState> parseLatticeViewState(const Json& json) try {
    LatticeViewState viewState{parseLatticeSettings(json.at("settings"))};
    const auto* size = std::ranges::find(nodeSizeNames, json.at("size").get<std::string>());
    if (size == nodeSizeNames.end())
        return std::nullopt;
    viewState.style.size = NodeSize(size - nodeSizeNames.begin());
    forEachViewStateField(viewState, [&](const char* key, auto& value) { value = json.value(key, value); });
    return viewState;
} catch (const std::exception&) {
    return std::nullopt;
}

} // namespace sparselens
