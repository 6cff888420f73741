#include "core/base/index_lists.h"

#include <numeric>

namespace sparselens {

void IndexLists::append(IndexSpan list) {
    entries.insert(entries.end(), list.begin(), list.end());
    endList();
}

void IndexLists::append(const IndexLists& lists) {
    for (std::size_t i = 0; i < lists.size(); ++i)
        offsets.push_back(entries.size() + lists.offsets[i + 1]);
    entries.insert(entries.end(), lists.entries.begin(), lists.entries.end());
}

IndexLists IndexLists::getTranspose(std::size_t width) const {
    IndexLists result{std::vector<std::uint64_t>(width + 2), std::vector<std::uint32_t>(entries.size())};
    for (const std::uint32_t entry : entries)
        ++result.offsets[entry + 2];
    std::partial_sum(result.offsets.begin(), result.offsets.end(), result.offsets.begin());
    for (std::size_t list = 0; list < size(); ++list) {
        for (const std::uint32_t entry : (*this)[list])
            result.entries[result.offsets[entry + 1]++] = std::uint32_t(list);
    }
    result.offsets.pop_back();
    return result;
}

} // namespace sparselens
