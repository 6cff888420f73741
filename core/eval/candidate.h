#pragma once

#include "core/base/error.h"
#include "core/data/normalization.h"
#include "core/numeric/blas.h"

namespace sparselens {

/// A model under evaluation: dense vectors or sparse codes.
struct Candidate {
    std::string name;
    EmbeddingPtr vectors;
    Normalization normalization = Normalization::None;
};

/// The indices in `words` that every candidate has.
std::vector<std::size_t> findCoveredIndices(std::span<const Candidate> candidates, const Lexicon& words);

/// Throws Error with a breakdown of the coverage, unless `covered` is at least `needed`. `noun` is what is counted,
/// e.g. "pair".
void checkCoverage(std::size_t covered, std::size_t needed, std::string_view noun, const std::string& dataName,
                   const Lexicon& words, std::span<const Candidate> candidates);

/// A candidate's normalised vectors for the given indices in `words`, which it must have.
DoubleMatrix selectNormalizedVectors(const Candidate& candidate, const Lexicon& words,
                                     std::span<const std::size_t> positions);

} // namespace sparselens
