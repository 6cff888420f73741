#pragma once

#include "core/base/task_context.h"
#include "core/data/embedding.h"
#include "core/data/fit_options.h"
#include "core/data/normalization.h"

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace sparselens {

/// One of the dense spaces that a model reconstructs.
struct ModelView {
    std::string name;
    std::string inputHash; ///< Of the vectors that were fitted.
    std::size_t width = 0;
    double weight = 1;
    Normalizer normalizer;

    bool operator==(const ModelView&) const = default;
};

/// A row's code minimises its squared error plus `lambda` times its sum.
struct L1Penalty {
    double lambda = 0;

    bool operator==(const L1Penalty&) const = default;
};

/// A row's code has at most `count` non-zeros, which are selected greedily and fitted by least squares.
struct ActiveLimit {
    std::size_t count = 0;

    bool operator==(const ActiveLimit&) const = default;
};

struct Autoencoder;
using AutoencoderPtr = std::shared_ptr<const Autoencoder>;

/// How a model computes the code of a row.
using CodingRule = std::variant<L1Penalty, ActiveLimit, AutoencoderPtr>;

/// `lambda` is the one specified in `options`, or the value found for their target sparsity.
inline CodingRule makeCodingRule(const FitOptions& options, double lambda) {
    return options.active ? CodingRule(ActiveLimit{*options.active}) : L1Penalty{lambda};
}

/// A factorisation X_v ~ A D_v of one view (NNSE) or several (JNNSE).
struct Model {
    EmbeddingPtr codes; ///< A: words x p, sparse and non-negative.
    Matrix dictionary;  ///< The D_v side by side: p x the sum of the views' widths.
    std::vector<ModelView> views;
    CodingRule coding;
    double objective = 0; ///< Per word.
    bool converged = false;
    std::vector<TracePoint> trace;
    FitOptions options = {}; ///< The options with which the dictionary was fitted.
    /// The fraction of variance unexplained: the weighted sum of squared errors over that of the deviations from the
    /// mean vector. Unset if the rows have no variance, or if an earlier release stored the model.
    std::optional<double> fvu = {};

    /// 0 unless `coding` is an L1Penalty.
    [[nodiscard]] double getLambda() const {
        const auto* penalty = std::get_if<L1Penalty>(&coding);
        return penalty ? penalty->lambda : 0;
    }

    /// Null unless the model is an imported autoencoder.
    [[nodiscard]] const Autoencoder* getAutoencoder() const {
        const auto* autoencoder = std::get_if<AutoencoderPtr>(&coding);
        return autoencoder ? autoencoder->get() : nullptr;
    }

    /// Where D_v starts in a row of the dictionary.
    [[nodiscard]] std::size_t getFirstColumn(std::size_t view) const {
        std::size_t first = 0;
        for (const ModelView& earlier : std::span(views).first(view))
            first += earlier.width;
        return first;
    }
};

using ModelPtr = std::shared_ptr<const Model>;

} // namespace sparselens
