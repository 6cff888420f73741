#pragma once

#include <string_view>

namespace sparselens {

// The headings of the two items in a table of pairs.

inline constexpr std::string_view firstItemHeadings =
    "word1|w1|item1|concept1|stimulus1|sentence1|text1|term1|worda|first|a|row|source|from";
inline constexpr std::string_view secondItemHeadings =
    "word2|w2|item2|concept2|stimulus2|sentence2|text2|term2|wordb|second|b|column|col|target|to";

} // namespace sparselens
