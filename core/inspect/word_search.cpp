#include "core/inspect/word_search.h"

#include "core/base/index_lists.h"
#include "core/base/text.h"

namespace sparselens {

WordSearch::WordSearch(const Lexicon& words) : starts_{0} {
    for (std::size_t row = 0; row < words.size(); ++row) {
        lowered_.append(toLowerCase(words[row])).push_back('\n');
        starts_.push_back(lowered_.size());
    }
}

std::vector<std::size_t> WordSearch::find(std::string_view text) const {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return makeIndexRange<std::size_t>(starts_.size() - 1);
    }
    const std::string part = toLowerCase(text.substr(first, text.find_last_not_of(blanks) + 1 - first));

    std::vector<std::size_t> equal;
    std::vector<std::size_t> starting;
    std::vector<std::size_t> containing;
    std::size_t row = 0;
    for (std::size_t at = lowered_.find(part); at != std::string::npos; at = lowered_.find(part, starts_[row + 1])) {
        while (starts_[row + 1] <= at)
            ++row;
        const bool reachesEnd = at + part.size() + 1 == starts_[row + 1];
        (at != starts_[row] ? containing : reachesEnd ? equal : starting).push_back(row);
    }
    equal.insert(equal.end(), starting.begin(), starting.end());
    equal.insert(equal.end(), containing.begin(), containing.end());
    return equal;
}

} // namespace sparselens
