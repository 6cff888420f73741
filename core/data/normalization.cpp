#include "core/data/normalization.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/data/eigen.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sparselens {

std::string_view getName(Normalization kind) {
    return normalizationNames.at(std::size_t(kind));
}

Normalization parseNormalization(std::string_view name) {
    const auto* found = std::ranges::find(normalizationNames, name);
    if (found == normalizationNames.end())
        throw Error(
            fmt::format("\"{}\" is no normalisation; choose from {}", name, fmt::join(normalizationNames, ", ")));
    return Normalization(found - normalizationNames.begin());
}

double estimateMeanFraction(const Embedding& vectors) {
    // The estimate's standard error is then about 0.005.
    constexpr std::size_t maxSampleSize = 1024;
    const std::size_t sampleSize = std::min(vectors.getRowCount(), maxSampleSize);
    const Normalizer normalizer{Normalization::Word, {}};
    std::vector<float> row(vectors.getDimensionCount());
    Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(Eigen::Index(row.size()));
    double rowCount = 0;
    for (std::size_t i = 0; i < sampleSize; ++i) {
        vectors.copyRow(i * vectors.getRowCount() / sampleSize, row);
        const RowScale scale = normalizer.measure(row);
        normalizer.apply(row, scale);
        sum += asEigen(std::span(row)).cast<double>();
        rowCount += scale.factor > 0 ? 1 : 0;
    }
    return rowCount < 2 ? 0 : (sum.squaredNorm() - rowCount) / (rowCount * (rowCount - 1));
}

Normalization chooseNormalization(const Embedding& vectors) {
    // The mean of a few rows describes those rows rather than their space, and subtracting it distorts them.
    constexpr std::size_t minRowCount = 20;
    return vectors.getRowCount() >= minRowCount && estimateMeanFraction(vectors) > maxMeanFraction
               ? Normalization::Columns
               : Normalization::Word;
}

Normalization chooseScaleSafeNormalization(const Embedding& vectors) {
    return vectors.getSparse() ? Normalization::None : chooseNormalization(vectors);
}

Normalizer Normalizer::learn(Normalization kind, const Embedding& vectors) {
    if (kind != Normalization::Columns)
        return {kind, {}};
    std::vector<float> row(vectors.getDimensionCount());
    Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(Eigen::Index(row.size()));
    std::size_t nonZeroRowCount = 0;
    for (std::size_t i = 0; i < vectors.getRowCount(); ++i) {
        vectors.copyRow(i, row);
        sum += asEigen(std::span(row)).cast<double>();
        nonZeroRowCount += std::ranges::any_of(row, [](float value) { return value != 0; }) ? 1 : 0;
    }
    asEigen(std::span(row)) = (sum / double(std::max<std::size_t>(nonZeroRowCount, 1))).cast<float>();
    return {kind, row};
}

RowScale Normalizer::measure(std::span<const float> row) const {
    const auto values = asEigen(row).array();
    if (kind == Normalization::None)
        return {};
    const bool isConstant = std::ranges::adjacent_find(row, std::not_equal_to()) == row.end();
    if (isConstant && (row.front() == 0 || kind == Normalization::Word))
        return {0, 0};

    const float shift = kind == Normalization::Word ? values.mean() : 0;
    const auto getLength = [](const auto& centred) {
        const float square = centred.square().sum();
        return std::isnormal(square) ? std::sqrt(square) : centred.matrix().stableNorm();
    };
    const float length = kind == Normalization::Columns ? getLength(values - asEigen(std::span(mean)).array())
                                                        : getLength(values - shift);
    return std::isnormal(length) ? RowScale{shift, 1 / length} : RowScale{0, 0};
}

void Normalizer::apply(std::span<float> row, RowScale scale) const {
    auto values = asEigen(row).array();
    if (kind == Normalization::Columns)
        values = (values - asEigen(std::span(mean)).array()) * scale.factor;
    else if (kind != Normalization::None)
        values = (values - scale.shift) * scale.factor;
}

EmbeddingPtr normalizeVectors(const EmbeddingPtr& vectors, Normalization kind) {
    if (kind == Normalization::None)
        return vectors;
    const Normalizer normalizer = Normalizer::learn(kind, *vectors);
    Matrix values(vectors->getRowCount(), vectors->getDimensionCount());
    forEachBlockInParallel(values.getRowCount(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            vectors->copyRow(i, values.getRow(i));
            normalizer.apply(values.getRow(i));
        }
    });
    return std::make_shared<const Embedding>(vectors->getRowInfo(), std::move(values));
}

} // namespace sparselens
