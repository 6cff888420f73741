#pragma once

#include "core/base/communicator.h"
#include "core/data/model.h"

#include <cstdint>
#include <optional>
#include <string>

namespace sparselens {

/// One input X_v of a factorisation.
struct FitView {
    EmbeddingPtr vectors;
    std::string name;                                ///< For messages and for the model.
    std::optional<Normalization> normalization = {}; ///< Unset means chooseNormalization().
    double weight = 1;

    [[nodiscard]] Normalization resolveNormalization() const {
        return normalization ? *normalization : chooseNormalization(*vectors);
    }
};

/// Warm start, MPI communicator and checkpoint options.
struct FitRunOptions {
    /// A model of the same views whose dictionary initialises the fit, which roughly halves the run time. Its lambda
    /// and number of dimensions may differ.
    const Model* warmStart = nullptr;
    const Communicator* communicator = &serialCommunicator; ///< Only the root process receives the codes of all words.
    /// Data passed to `saveCheckpoint` by a fit with the same inputs and options. A single-process fit resumed from it
    /// gives a bitwise identical result.
    std::string_view checkpoint = {};
    std::function<void(const std::string& checkpoint)> saveCheckpoint = {};
    double checkpointSeconds = 0; ///< The minimum interval between calls of `saveCheckpoint`.
    std::optional<double> previewSeconds =
        {}; ///< If set, the minimum interval between reports with a Progress::preview.
    /// Whether dimensions are sorted by explained variance. If not, each keeps its number in `warmStart`. Trees never
    /// are.
    bool sortsDimensions = true;
};

/// Throws Error with the violated condition.
void validate(std::span<const FitView> views, const FitOptions& options);

} // namespace sparselens
