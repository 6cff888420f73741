#pragma once

#include "core/data/model.h"

namespace sparselens {

/// The encoder and the biases of an imported sparse autoencoder, whose decoder is a model's dictionary D.
///     u = normalise(x),  p = (u - inputBias) W^T + b,  code = select(p),  x ~ denormalise(code D + outputBias)
/// Only a p above both zero and its threshold can be selected. Gates and decoder norms are folded into this form.
struct Autoencoder {
    enum class Selection {
        All,
        TopK,    ///< The k largest.
        GroupMax ///< The largest of each of k contiguous groups.
    };
    static constexpr std::array<std::string_view, 3> selectionNames{"all", "topk", "groupmax"};

    enum class InputNormalization {
        None,
        ConstantNorm, ///< To the length sqrt(d).
        LayerNorm     ///< Less the row's mean, over its unbiased standard deviation plus 1e-5.
    };
    static constexpr std::array<std::string_view, 3> normalizationNames{"none", "constant_norm_rescale", "layer_norm"};

    std::string library;      ///< That wrote the checkpoint.
    std::string architecture; ///< In that library's terms.
    Selection selection = Selection::All;
    std::size_t k = 0;
    InputNormalization normalization = InputNormalization::None;
    /// For each dimension, its row of W, then its b and its threshold.
    Matrix encoder;
    std::vector<float> inputBias;
    std::vector<float> outputBias;

    [[nodiscard]] std::size_t getWidth() const { return outputBias.size(); }

    /// Turns x into u - inputBias.
    void preprocess(std::span<float> row) const;
    /// Turns code D into the reconstruction of `original`.
    void postprocess(std::span<const float> original, std::span<float> decoded) const;
    /// Throws Error about `source` unless the members agree with each other and with the dictionary, and are finite.
    void validate(const Matrix& dictionary, const std::string& source) const;

    bool operator==(const Autoencoder&) const = default;
};

} // namespace sparselens
