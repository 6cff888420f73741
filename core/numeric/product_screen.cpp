#include "core/numeric/product_screen.h"

#include "core/base/parallel.h"
#include "core/numeric/screening.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace sparselens {
namespace {

static_assert(ProductScreen::maxQueryCount % kernels::screenedQueryMultiple == 0);

std::size_t countByteSlots(std::size_t width) {
    return (width + 3) / 4;
}

std::size_t roundUpTargetCount(std::size_t count) {
    constexpr std::size_t multiple = kernels::screenedTargetMultiple;
    return (count + multiple - 1) / multiple * multiple;
}

/// The row indices, sorted by a hash of each row's values.
std::vector<std::uint32_t> orderByContent(const PaddedMatrix& vectors) {
    std::vector<std::uint64_t> keys(vectors.getRowCount());
    forEachBlockInParallel(keys.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            std::uint32_t low = 0;
            std::uint32_t high = 0;
            for (const float value : vectors.getRow(row)) {
                low += std::bit_cast<std::uint32_t>(value);
                high ^= std::bit_cast<std::uint32_t>(value);
            }
            const std::uint64_t hash = (std::uint64_t(high) << 32 | low) * 0x9e3779b97f4a7c15;
            keys[row] = (hash & ~std::uint64_t(kernels::keyIndexMask)) | row;
        }
    });
    std::ranges::sort(keys);
    std::vector<std::uint32_t> order(keys.size());
    std::ranges::transform(keys, order.begin(), [](std::uint64_t key) { return key & kernels::keyIndexMask; });
    return order;
}

} // namespace

void ProductScreen::setTargets(const PaddedMatrix& vectors, std::span<const float> factors) {
    width_ = vectors.getColumnCount();
    order_ = orderByContent(vectors);
    const std::size_t slotCount = countByteSlots(width_);
    const std::size_t panelCount = roundUpTargetCount(order_.size()) / floatsPerCacheLine;
    if (panels_.getRowCount() != panelCount || panels_.getColumnCount() != slotCount * floatsPerCacheLine)
        panels_ = PaddedMatrix(panelCount, slotCount * floatsPerCacheLine);

    std::vector<std::int32_t> squares(panelCount * floatsPerCacheLine);
    forEachBlockInParallel(squares.size(), 256, [&](std::size_t begin, std::size_t end) {
        std::vector<std::int8_t> bytes(getPaddedLength(width_));
        for (std::size_t position = begin; position < end; ++position) {
            if (position < order_.size()) {
                const std::size_t row = order_[position];
                squares[position] =
                    kernels::roundToBytes(vectors[row], width_, kernels::maxTargetByte * factors[row], bytes.data())
                        .sumOfSquares;
            } else {
                std::ranges::fill(bytes, 0);
            }
            float* out = panels_[position / floatsPerCacheLine] + position % floatsPerCacheLine;
            for (std::size_t k = 0; k < slotCount; ++k) {
                std::uint32_t slot = 0;
                std::memcpy(&slot, &bytes[4 * k], sizeof slot);
                slot ^= 0x01010101U * kernels::targetByteOffset;
                std::memcpy(out + k * floatsPerCacheLine, &slot, sizeof slot);
            }
        }
    });
    maxTargetNorm_ = std::sqrt(float(std::max(std::ranges::max(squares), 1)));
}

void ProductScreen::Queries::set(std::size_t query, const float* values, const ProductScreen& screen) {
    if (bytes_.getColumnCount() != countByteSlots(screen.width_))
        bytes_ = PaddedMatrix(maxQueryCount, countByteSlots(screen.width_));
    const float maxNorm = std::min(INT16_MAX / screen.maxTargetNorm_, 1000.0F);
    const auto [norm, maxValue] = kernels::measureMagnitudes(values, screen.width_);
    float factor = norm > 0 ? std::min(0.97F * maxNorm / norm, kernels::maxQueryByte / maxValue) : 0;
    // Rounding can increase the norm.
    for (;; factor *= 0.9F) {
        const auto [sum, square] =
            kernels::roundToBytes(values, screen.width_, factor, reinterpret_cast<std::int8_t*>(bytes_[query]));
        sums_[query] = sum;
        if (float(square) < maxNorm * maxNorm)
            return;
    }
}

void ProductScreen::Queries::run(std::size_t queryCount, std::size_t minBucketCount, const ProductScreen& screen) {
    bucketCount_ = roundUpTargetCount(std::min(minBucketCount, screen.order_.size()));
    if (keys_.getColumnCount() < bucketCount_)
        keys_ = PaddedMatrix(maxQueryCount, bucketCount_);
    kernels::computeBucketMaxima({.queries = bytes_.getView(0),
                                  .querySums = sums_.data(),
                                  .queryCount = queryCount,
                                  .targets = screen.panels_.getView(0),
                                  .targetCount = roundUpTargetCount(screen.order_.size()),
                                  .slotCount = countByteSlots(screen.width_),
                                  .bucketCount = bucketCount_},
                                 keys_.getView(0));
}

IndexSpan ProductScreen::Queries::selectTargets(std::size_t query, std::size_t count, const ProductScreen& screen) {
    selected_.resize(count);
    const std::span targets(selected_.data(),
                            kernels::selectLargestKeys(keys_[query], bucketCount_, count, selected_.data()));
    for (std::uint32_t& target : targets)
        target = screen.order_[target];
    return targets;
}

} // namespace sparselens
