#pragma once

#include "core/data/embedding.h"
#include "core/inspect/ranking.h"

#include <string>

namespace sparselens {

/// For each dimension, the at most `count` rows with the largest values. Zeros are left out.
std::vector<Ranking> topWords(const Embedding& vectors, std::size_t count);

/// The first `count` words of a ranking as valid UTF-8, e.g. "dog, cat, puppy".
std::string listWords(const Lexicon& words, const Ranking& ranking, std::size_t count);

/// The words themselves, as bytes.
std::vector<std::string> listRankedWords(const Lexicon& words, const Ranking& ranking);

/// That list for each dimension.
std::vector<std::string> listTopWordTexts(const Embedding& vectors, std::size_t count);

/// For each dimension, the number of words with a non-zero value.
std::vector<std::size_t> countActiveWords(const Embedding& vectors);

/// The dimensions in which a word is not zero.
Ranking listWordDimensions(const Embedding& vectors, std::size_t row);

/// Equal-width bins over the non-zero values of one dimension.
struct Histogram {
    double start = 0;
    double binWidth = 1;
    std::vector<std::size_t> counts; ///< Empty if every value is zero.
    std::size_t zeros = 0;
};

/// The range always includes zero.
Histogram computeHistogram(const Embedding& vectors, std::size_t dimension, std::size_t bins);

} // namespace sparselens
