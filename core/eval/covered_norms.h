#pragma once

#include "core/data/property_norms.h"
#include "core/eval/candidate.h"

namespace sparselens {

/// A property must be true of this many concepts, and false of as many, so that each of five folds has both.
inline constexpr std::size_t minConcepts = 5;

/// The norms of the concepts that every candidate has, without the properties that then have too few concepts.
PropertyNorms selectCoveredNorms(std::span<const Candidate> candidates, const PropertyNorms& norms);

/// A candidate's vectors for all concepts of covered norms. Throws Error if they are all the same.
DoubleMatrix selectConceptVectors(const Candidate& candidate, const PropertyNorms& covered,
                                  std::vector<Warning>& warnings);
/// The same for a candidate with sparse vectors, which are not normalised.
SparseMatrix selectConceptCodes(const Candidate& candidate, const PropertyNorms& covered,
                                std::vector<Warning>& warnings);

/// The properties of one class, or all of them.
struct PropertyClass {
    std::string name;
    std::vector<std::size_t> properties;
};

/// By name. Empty if the norms have no classes.
std::vector<PropertyClass> getClasses(const PropertyNorms& norms);

} // namespace sparselens
