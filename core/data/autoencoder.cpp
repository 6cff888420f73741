#include "core/data/autoencoder.h"

#include "core/base/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sparselens {
namespace {

/// u = (x - shift) * factor, and x = u * inverse + shift.
struct AffineRowMap {
    float shift = 0;
    float factor = 1;
    float inverse = 1;
};

AffineRowMap measureAffineRowMap(Autoencoder::InputNormalization kind, std::span<const float> row) {
    if (kind == Autoencoder::InputNormalization::None)
        return {};
    const bool isLayerNorm = kind == Autoencoder::InputNormalization::LayerNorm;
    const auto count = double(row.size());
    const double mean = isLayerNorm ? std::ranges::fold_left(row, 0.0, std::plus()) / count : 0;
    double squares = 0;
    for (const float value : row)
        squares += (value - mean) * (value - mean);
    const double deviation = std::sqrt(squares / (isLayerNorm ? std::max(count - 1, 1.0) : count));
    // SAELens adds its epsilon only when it normalises, and would divide a zero row by zero.
    const double divisor = deviation + (isLayerNorm ? 1e-5 : 0);
    return {float(mean), divisor > 0 ? float(1 / divisor) : 0, float(deviation)};
}

} // namespace

void Autoencoder::preprocess(std::span<float> row) const {
    const AffineRowMap map = measureAffineRowMap(normalization, row);
    for (std::size_t j = 0; j < row.size(); ++j)
        row[j] = (row[j] - map.shift) * map.factor - inputBias[j];
}

void Autoencoder::postprocess(std::span<const float> original, std::span<float> decoded) const {
    const AffineRowMap map = measureAffineRowMap(normalization, original);
    for (std::size_t j = 0; j < decoded.size(); ++j)
        decoded[j] = (decoded[j] + outputBias[j]) * map.inverse + map.shift;
}

void Autoencoder::validate(const Matrix& dictionary, const std::string& source) const {
    const std::size_t count = dictionary.getRowCount();
    const std::size_t width = dictionary.getColumnCount();
    if (count == 0 || width == 0 || encoder.getRowCount() != count || encoder.getColumnCount() != width + 2 ||
        inputBias.size() != width || outputBias.size() != width)
        throw Error(source, fmt::format("the encoder does not fit a decoder of {} x {}", count, width));
    if (selection != Selection::All && (k == 0 || k > count))
        throw Error(source, fmt::format("k must be from 1 to the {} latents, got {}", count, k));
    if (selection == Selection::GroupMax && count % k != 0)
        throw Error(source, fmt::format("groupmax requires a k that divides the {} latents, got {}", count, k));
    for (const std::span<const float> values :
         {encoder.getValues(), dictionary.getValues(), std::span(inputBias), std::span(outputBias)}) {
        if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
            throw Error(source, "a weight of the autoencoder is nan or inf");
    }
}

} // namespace sparselens
