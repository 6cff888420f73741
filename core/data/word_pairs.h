#pragma once

#include "core/data/lexicon.h"

namespace sparselens {

/// Human ratings of word similarity. Pair i is first[i] and second[i].
struct WordPairs {
    std::string name;
    Lexicon first;
    Lexicon second;
    std::vector<double> ratings;
};

} // namespace sparselens
