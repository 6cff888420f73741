#pragma once

#include "core/base/index_lists.h"
#include "core/numeric/padded.h"

namespace sparselens {

/// Finds the targets whose dot products with a query are approximately the largest. A product's error is about 0.003
/// times the query's norm, and a target is missed if a better one shares its bucket.
class ProductScreen {
public:
    static constexpr std::size_t maxQueryCount = 96;

    /// A thread's queries and their results.
    class Queries {
    public:
        /// `values` is a row of a PaddedMatrix with the targets' width.
        void set(std::size_t query, const float* values, const ProductScreen& screen);
        /// Multiplies the first `queryCount` queries by all targets. `minBucketCount` is limited to the target count.
        void run(std::size_t queryCount, std::size_t minBucketCount, const ProductScreen& screen);
        /// After run(): up to `count` targets with the largest positive products. Valid until the next call.
        IndexSpan selectTargets(std::size_t query, std::size_t count, const ProductScreen& screen);

    private:
        PaddedMatrix bytes_;
        std::vector<std::int32_t> sums_ = std::vector<std::int32_t>(maxQueryCount);
        PaddedMatrix keys_;
        std::size_t bucketCount_ = 0;
        std::vector<std::uint32_t> selected_;
    };

    /// Target j is row j of `vectors` times factors[j], and its norm must be at most 1. There are at most 2^17 targets.
    /// Results do not depend on the order of the rows.
    void setTargets(const PaddedMatrix& vectors, std::span<const float> factors);

private:
    std::size_t width_ = 0;
    float maxTargetNorm_ = 1;          ///< After quantisation.
    std::vector<std::uint32_t> order_; ///< The row of `vectors` at each position of `panels_`.
    PaddedMatrix panels_;
};

} // namespace sparselens
