#pragma once

#include "core/steps/lattice/lattice_figure.h"

namespace sparselens {

/// The positions to which the user has dragged the nodes of one diagram.
struct Arrangement {
    std::string diagram = {}; ///< LatticeScene::key.
    std::vector<std::pair<double, double>> positions = {};

    bool operator==(const Arrangement&) const = default;
};

/// The state that determines what the Lattice tab displays for an item. It is stored in the project.
struct LatticeViewState {
    LatticeSettings settings = {};
    DiagramStyle style = {};
    // If there are any of these, only they are drawn.
    std::vector<std::string> walkedObjects = {};              ///< Each one's concept, with some above it.
    std::vector<std::vector<std::string>> walkedIntents = {}; ///< By the attributes' names.
    Arrangement arrangement = {};

    [[nodiscard]] bool isWalk() const { return !walkedObjects.empty() || !walkedIntents.empty(); }

    bool operator==(const LatticeViewState&) const = default;
};

Json toJson(const LatticeViewState& viewState);
/// Unset if the value is not in the format of toJson().
std::optional<LatticeViewState> parseLatticeViewState(const Json& json);

} // namespace sparselens
