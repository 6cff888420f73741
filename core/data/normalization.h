#pragma once

#include "core/data/embedding.h"

#include <array>
#include <string_view>
#include <vector>

namespace sparselens {

enum class Normalization {
    None,
    Word,   ///< Each vector to mean zero and length one, as in Derby et al.
    Unit,   ///< Length one, as in Berend et al.
    Columns ///< Subtract the mean vector, then length one.
};

/// As on the command line, in the order of the enumeration.
inline constexpr std::array<std::string_view, 4> normalizationNames{"none", "word", "unit", "columns"};

std::string_view getName(Normalization kind);
/// Throws Error for an unknown name.
Normalization parseNormalization(std::string_view name);

/// The mean cosine between different rows after `word` normalisation, on a sample of the non-zero rows. It is the
/// fraction of their sum of squares that the mean vector holds, corrected for the number of rows.
double estimateMeanFraction(const Embedding& vectors);

/// Above this mean fraction, every atom of a fit would mostly repeat the mean vector.
inline constexpr double maxMeanFraction = 0.2;

/// The default for a fit: `word`, or `columns` if the mean fraction exceeds maxMeanFraction.
Normalization chooseNormalization(const Embedding& vectors);

/// The default where spaces are joined, reduced or compared: `none` for sparse codes, else chooseNormalization().
Normalization chooseScaleSafeNormalization(const Embedding& vectors);

/// A row is normalised as (x - mean vector - shift) * factor.
struct RowScale {
    float shift = 0;
    float factor = 1;
};

/// A normalisation with its fitted statistics, so that new words are transformed like the training words.
struct Normalizer {
    Normalization kind = Normalization::None;
    std::vector<float> mean; ///< For Columns only. Excludes zero rows, which represent missing words.

    static Normalizer learn(Normalization kind, const Embedding& vectors);

    /// A zero row stays zero, as does a row that is zero after centring.
    void apply(std::span<float> row) const { apply(row, measure(row)); }
    /// The two steps of apply(), for code that reads a row many times.
    [[nodiscard]] RowScale measure(std::span<const float> row) const;
    void apply(std::span<float> row, RowScale scale) const;

    bool operator==(const Normalizer&) const = default;
};

/// A dense, normalised copy; or `vectors` itself for None.
EmbeddingPtr normalizeVectors(const EmbeddingPtr& vectors, Normalization kind);

} // namespace sparselens
