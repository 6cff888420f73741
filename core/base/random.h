#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/base/index_lists.h"

namespace sparselens {

/// SplitMix64. The standard distributions differ between libraries, and a seed must give the same sequence on every
/// platform.
class Random {
public:
    /// Different streams of one seed are independent: give each parallel task its own.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(seed) {
        state_ = drawBits() ^ stream;
        state_ = drawBits();
    }

    std::uint64_t drawBits() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }

    /// In [0, 1).
    double drawUniform() { return double(drawBits() >> 11) * 0x1p-53; }
    /// In [0, bound), for a bound below 2^32.
    std::size_t drawBelow(std::size_t bound) { return ((drawBits() >> 32) * bound) >> 32; }

    template <class T>
    void shuffle(std::span<T> items) {
        for (std::size_t i = items.size(); i > 1; --i)
            std::swap(items[i - 1], items[drawBelow(i)]);
    }

    std::vector<std::uint32_t> drawPermutation(std::size_t size) {
        std::vector<std::uint32_t> order = makeIndexRange(size);
        shuffle(std::span(order));
        return order;
    }

private:
    std::uint64_t state_;
};

} // namespace sparselens
