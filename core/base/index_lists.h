#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace sparselens {

/// A set of rows, columns or nodes: ascending, without repeats.
using IndexSet = std::vector<std::uint32_t>;
using IndexSpan = std::span<const std::uint32_t>;

/// 0 to count - 1.
template <class Index = std::uint32_t>
std::vector<Index> makeIndexRange(std::size_t count) {
    std::vector<Index> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

/// Many lists in one buffer: list i holds the entries from offsets[i] up to offsets[i + 1].
struct IndexLists {
    std::vector<std::uint64_t> offsets{0};
    std::vector<std::uint32_t> entries;

    [[nodiscard]] std::size_t size() const { return offsets.size() - 1; }
    IndexSpan operator[](std::size_t i) const { return {entries.data() + offsets[i], offsets[i + 1] - offsets[i]}; }

    void append(IndexSpan list);
    void append(const IndexLists& lists);
    /// Closes a list of the entries pushed since the previous list.
    void endList() { offsets.push_back(entries.size()); }
    /// For each index below `width`, the lists that hold it, ascending.
    [[nodiscard]] IndexLists getTranspose(std::size_t width) const;

    bool operator==(const IndexLists&) const = default;
};

} // namespace sparselens
