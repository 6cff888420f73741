#include "core/data/forest.h"

#include "core/base/parameter_error.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace sparselens {

Branching parseBranching(std::string_view text) {
    constexpr std::size_t maxLevels = 8;
    Branching branching;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        start = std::min(text.find_first_not_of(' ', start), end);
        const auto [stop, problem] = std::from_chars(text.data() + start, text.data() + end, branching.emplace_back());
        if (problem != std::errc() || stop != text.data() + end || branching.back() == 0 ||
            branching.size() > maxLevels) {
            throw ParameterError(
                fmt::format("`tree` must be the number of children on each of up to {} levels, like 4,2, not ",
                            maxLevels),
                fmt::format("\"{}\"", text));
        }
        start = end + 1;
    }
    return branching;
}

std::string formatBranching(const Branching& branching) {
    return fmt::format("{}", fmt::join(branching, ","));
}

Forest::Forest(const Branching& branching, std::size_t dimensions) : isFlat_(branching.empty()) {
    while (parents_.size() < dimensions)
        grow(branching, dimensions, 0, 0);
}

void Forest::grow(const Branching& branching, std::size_t dimensions, std::size_t parent, std::size_t depth) {
    const std::size_t node = parents_.size();
    parents_.push_back(std::uint32_t(parent));
    depths_.push_back(std::uint8_t(depth));
    for (std::size_t child = 0; depth < branching.size() && child < branching[depth] && parents_.size() < dimensions;
         ++child)
        grow(branching, dimensions, node, depth + 1);
}

} // namespace sparselens
