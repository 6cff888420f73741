#pragma once

#include "core/figure/report.h"
#include "core/schema/step.h"

namespace sparselens {

/// The errors of one model on one set of word pairs, in a "similarity" result.
class PairErrors {
public:
    PairErrors(const Result& result, std::size_t dataset, std::size_t model);

    /// All pairs, by descending error.
    [[nodiscard]] ResultTable makeTable() const;
    /// Cosines against ratings. The worst few pairs are named, and so is the `selected` row of the table.
    [[nodiscard]] Figure makeFigure(std::optional<std::size_t> selected = {}) const;
    [[nodiscard]] std::vector<std::string> getWords(std::size_t row) const {
        return {pairs_[row].first, pairs_[row].second};
    }

private:
    struct Pair {
        std::string first;
        std::string second;
        double rating;
        double cosine;
        double gap; ///< The cosine's percentile minus the rating's.
    };

    std::string title_;
    std::size_t color_;
    std::vector<Pair> pairs_;
};

} // namespace sparselens
