#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <ranges>
#include <vector>

namespace sparselens {

/// A row or a dimension with the value that ranks it.
struct Scored {
    std::size_t index = 0;
    float value = 0;

    bool operator==(const Scored&) const = default;
};

/// Largest value first. Ties go to the lower index, which in most files is the more frequent word.
using Ranking = std::vector<Scored>;

inline bool ranksBefore(const Scored& a, const Scored& b) {
    return a.value != b.value ? a.value > b.value : a.index < b.index;
}

/// Keeps the top `count` entries, independent of insertion order.
class Best {
public:
    explicit Best(std::size_t count) : count_(count) {}

    [[nodiscard]] bool mayKeep(float value) const { return value >= floor_; }

    void insert(Scored entry) {
        if (entry.value < floor_)
            return;
        kept_.push_back(entry);
        if (kept_.size() / 2 > count_)
            prune();
    }

    [[nodiscard]] Ranking take() {
        prune();
        std::ranges::sort(kept_, ranksBefore);
        return std::move(kept_);
    }

    [[nodiscard]] std::vector<std::size_t> takeIndices() {
        return {std::from_range, take() | std::views::transform(&Scored::index)};
    }

private:
    void prune() {
        if (kept_.size() <= count_)
            return;
        std::ranges::nth_element(kept_, kept_.begin() + std::ptrdiff_t(count_), ranksBefore);
        floor_ = kept_[count_].value;
        kept_.resize(count_);
    }

    std::size_t count_;
    float floor_ = std::numeric_limits<float>::lowest();
    Ranking kept_;
};

} // namespace sparselens
