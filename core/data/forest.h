#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sparselens {

/// Number of children per node at each tree level, from the root down. Empty for unstructured dimensions.
using Branching = std::vector<std::size_t>;

/// Parses e.g. "4,2". Throws Error unless the text is at most eight positive counts.
Branching parseBranching(std::string_view text);
std::string formatBranching(const Branching& branching);

/// Dimensions as trees of one shape, each listed root first and depth first. The last tree may be incomplete.
class Forest {
public:
    Forest(const Branching& branching, std::size_t dimensions);

    [[nodiscard]] bool isFlat() const { return isFlat_; }
    /// Always a lower dimension.
    [[nodiscard]] std::optional<std::size_t> getParent(std::size_t dimension) const {
        return depths_[dimension] == 0 ? std::nullopt : std::optional<std::size_t>(parents_[dimension]);
    }
    /// 0 for a root.
    [[nodiscard]] std::size_t getDepth(std::size_t dimension) const { return depths_[dimension]; }

private:
    void grow(const Branching& branching, std::size_t dimensions, std::size_t parent, std::size_t depth);

    bool isFlat_;
    std::vector<std::uint32_t> parents_;
    std::vector<std::uint8_t> depths_;
};

} // namespace sparselens
