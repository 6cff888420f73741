#pragma once

#include "core/eval/property_prediction.h"
#include "core/figure/report.h"
#include "core/steps/common/input_identity.h"

namespace sparselens {

/// "Dimension 12", for where the vectors are not available.
std::string getDimensionNumber(std::size_t model, std::size_t dimension);

/// A table with a row for each of the properties, initially with only their names and, if they have any, their classes.
ResultTable makePropertyTable(const PropertyNorms& norms, std::span<const std::size_t> properties);

/// A "norms" result, property by property.
class PropertyDetails {
public:
    explicit PropertyDetails(const Result& result);

    [[nodiscard]] const PropertyNorms& getNorms() const { return norms_; }
    [[nodiscard]] const std::vector<std::string>& getModels() const { return report_.models; }

    /// Each model's F1.
    [[nodiscard]] ResultTable makeScoresTable(std::span<const std::size_t> properties) const;
    /// A model's false negatives on held-out concepts, followed by its false positives.
    [[nodiscard]] ResultTable makeErrorTable(std::size_t property, std::size_t model) const;
    /// A model's largest weights, with their signs, each linked to its dimension.
    [[nodiscard]] Figure makeWeightsFigure(std::size_t property, std::size_t model,
                                           const DimensionNamer& getName) const;
    /// Derby et al.'s Figure 2: the largest magnitudes by rank, averaged over the properties. If there is one
    /// property, each bar is linked to its dimension.
    [[nodiscard]] Figure makeCoefficientsFigure(std::span<const std::size_t> properties,
                                                std::span<const std::size_t> models, std::string title,
                                                const DimensionNamer& getName = getDimensionNumber) const;
    [[nodiscard]] std::vector<std::size_t> listAllModels() const;

private:
    [[nodiscard]] Category makeDimensionCategoryAt(std::size_t property, std::size_t model, std::size_t rank,
                                                   const DimensionNamer& getName) const;

    PropertyNorms norms_;
    ModelsReport report_;
    std::vector<PropertyPredictions> predictions_;
};

} // namespace sparselens
