#pragma once

#include "core/data/normalization.h"
#include "core/schema/parameter_list.h"

namespace sparselens {

/// How one input of a fit, a sweep or a concatenation is scaled.
struct ViewSettings {
    std::optional<Normalization> normalization = {}; ///< Unset means the kind's default.
    double weight = 1;
};

/// The same for all inputs, as users specify it.
struct ViewArguments {
    std::vector<double> weights;
    std::vector<std::optional<Normalization>> normalizations;

    static ViewArguments fromViews(std::span<const ViewSettings> views);
    [[nodiscard]] std::vector<ViewSettings> toViews() const;
};

/// The key of the parameter that the option --normalize sets, in a kind that has one.
inline constexpr const char* normalizeKey = "normalize";
inline constexpr const char* weightKey = "weight";

Parameter& addWeights(ParameterList& list, std::vector<double>& weights);
void addNormalizations(ParameterList& list, std::vector<std::optional<Normalization>>& normalizations,
                       std::string defaultText);

/// A {weight, normalize} for each view.
Json serializeViews(std::span<const ViewSettings> views);
std::vector<ViewSettings> parseViews(const Json& stored);

} // namespace sparselens
