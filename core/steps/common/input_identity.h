#pragma once

#include "core/steps/common/json_fields.h"

namespace sparselens {

/// The base of a report that scores models.
struct ModelsReport {
    std::vector<std::string> models = {};
    std::optional<std::vector<std::size_t>> colors = {}; ///< Palette indices, set by applyInputIdentities().

    [[nodiscard]] std::size_t getColor(std::size_t model) const { return colors ? colors->at(model) : model; }
};
SPARSELENS_JSON_FIELDS(ModelsReport, models, colors)

/// How an input of a step is presented now, which may differ from when the step ran.
struct InputIdentity {
    std::string name;
    std::map<std::size_t, std::string> labels = {}; ///< Indexed by dimension.
    std::optional<std::size_t> color = {};          ///< An index into the palette. Unset: the input's position.

    bool operator==(const InputIdentity&) const = default;
};

/// Replaces the names, colours and dimension labels by which a result refers to its inputs. `inputs` has one for each.
void applyInputIdentities(Result& result, std::span<const InputIdentity> inputs);

/// How many of its first inputs a report lists as `models`.
std::size_t countReportedModels(const Json& report);
/// Whether a report has several `models`. Its top-level scores are then the first model's.
bool hasSeveralModels(const Json& report);

} // namespace sparselens
