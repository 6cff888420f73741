#pragma once

#include "core/steps/dimensions/dimensions_step.h"

namespace sparselens {

/// The best dimension of one model for each of some properties, in a "dimensions" result, which must outlive it.
class PropertyMatches {
public:
    /// Unless `className` is empty, only that class.
    PropertyMatches(const Result& result, std::size_t model, std::string_view className = {});

    /// Sorted by descending margin above chance.
    [[nodiscard]] ResultTable makeTable() const;
    /// A range of the table's rows, starting at `first`, against their best dimensions.
    [[nodiscard]] Figure makeHeatmap(std::size_t first, std::size_t count) const;
    /// The link is empty if the model was a refit, which the project does not store.
    [[nodiscard]] Link getLink(std::size_t row) const;

private:
    struct Match {
        std::size_t property;
        std::size_t dimension;
        double aboveChance;
    };

    [[nodiscard]] std::string getDimensionLabel(std::size_t dimension) const;

    const Result& result_;
    DimensionsReport report_;
    std::size_t model_;
    PropertyNorms norms_;
    const Matrix& correlations_;
    std::vector<Match> matches_;
};

} // namespace sparselens
