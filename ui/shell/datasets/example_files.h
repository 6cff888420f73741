#pragma once

#include <filesystem>

namespace sparselens {

// The files of resources/example, which are built into the program. Its NOTICE credits them.

inline constexpr const char* exampleVectors = "glove-example.txt.gz";
inline constexpr const char* exampleNorms = "wordnet-norms.tsv.gz";
/// Under the headings "word" and "hypernym"; each word's nearest hypernym first.
inline constexpr const char* exampleHypernyms = "wordnet-hypernyms.tsv.gz";
inline constexpr const char* exampleEmojiFeatures = "emoji-features.txt.gz";
/// An archive with WORD.png for each row of the features.
inline constexpr const char* exampleEmojiThumbnails = "emoji-thumbnails.tar.gz";

/// Writes one of them into the user's data directory, as readers and repeated commands need a real file.
std::filesystem::path unpackExample(const char* name);

} // namespace sparselens
