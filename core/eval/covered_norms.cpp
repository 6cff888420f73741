#include "core/eval/covered_norms.h"

#include "core/base/index_lists.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace sparselens {

PropertyNorms selectCoveredNorms(std::span<const Candidate> candidates, const PropertyNorms& norms) {
    const std::vector<std::size_t> concepts = findCoveredIndices(candidates, norms.concepts);
    checkCoverage(concepts.size(), 2 * minConcepts, "concept", norms.name, norms.concepts, candidates);

    const SparseMatrix byConcept = norms.incidence.getTranspose();
    SparseMatrix kept;
    kept.width = byConcept.width;
    for (const std::size_t row : concepts)
        kept.appendRow(byConcept.getRow(row));
    const SparseMatrix incidence = kept.getTranspose();

    PropertyNorms covered{norms.name, norms.concepts.selectRows(concepts), {}, {}, {}};
    covered.incidence.width = concepts.size();
    for (std::size_t property = 0; property < incidence.getRowCount(); ++property) {
        const std::size_t count = incidence.getRow(property).size();
        if (std::min(count, concepts.size() - count) < minConcepts)
            continue;
        covered.incidence.appendRow(incidence.getRow(property));
        covered.properties.append(norms.properties[property]);
        if (norms.classes.size() > 0)
            covered.classes.append(norms.classes[property]);
    }
    if (covered.properties.size() == 0) {
        throw Error(norms.name, fmt::format("no property is true of at least {0} and false of at least {0} of the {1} "
                                            "that can be scored; use vectors that cover more of its concepts",
                                            minConcepts, formatCount(concepts.size(), "concept")));
    }
    return covered;
}

/// `isSameAsFirst` and `isZero` take the index of a concept.
static void checkConceptRows(const Candidate& candidate, const PropertyNorms& covered, const auto& isSameAsFirst,
                             const auto& isZero, std::vector<Warning>& warnings) {
    const std::vector<std::size_t> all = makeIndexRange<std::size_t>(covered.concepts.size());
    if (std::ranges::all_of(all, isSameAsFirst))
        throw Error(candidate.name, "every concept has the same vector, so the classifiers' inputs have zero variance");
    const std::size_t empty = std::ranges::count_if(all, isZero);
    if (empty > 0)
        warnings.push_back(
            {{}, fmt::format("{} has a vector of zeros for {}", candidate.name, formatCount(empty, "concept"))});
}

DoubleMatrix selectConceptVectors(const Candidate& candidate, const PropertyNorms& covered,
                                  std::vector<Warning>& warnings) {
    DoubleMatrix vectors =
        selectNormalizedVectors(candidate, covered.concepts, makeIndexRange<std::size_t>(covered.concepts.size()));
    checkConceptRows(
        candidate, covered, [&](std::size_t i) { return std::ranges::equal(vectors.getRow(i), vectors.getRow(0)); },
        [&](std::size_t i) { return std::ranges::all_of(vectors.getRow(i), [](double x) { return x == 0; }); },
        warnings);
    return vectors;
}

SparseMatrix selectConceptCodes(const Candidate& candidate, const PropertyNorms& covered,
                                std::vector<Warning>& warnings) {
    const Embedding& vectors = *candidate.vectors;
    SparseMatrix codes;
    codes.width = vectors.getDimensionCount();
    for (std::size_t i = 0; i < covered.concepts.size(); ++i)
        codes.appendRow(vectors.getSparse()->getRow(vectors.words().find(covered.concepts[i]).value()));
    const auto isSameAsFirst = [&](std::size_t i) {
        return std::ranges::equal(codes.getRow(i).columns, codes.getRow(0).columns) &&
               std::ranges::equal(codes.getRow(i).values, codes.getRow(0).values);
    };
    checkConceptRows(
        candidate, covered, isSameAsFirst, [&](std::size_t i) { return codes.getRow(i).size() == 0; }, warnings);
    return codes;
}

std::vector<PropertyClass> getClasses(const PropertyNorms& norms) {
    std::map<std::string_view, std::vector<std::size_t>> members;
    for (std::size_t property = 0; property < norms.classes.size(); ++property)
        members[norms.classes[property]].push_back(property);
    std::vector<PropertyClass> classes;
    for (auto& [name, properties] : members)
        classes.push_back({sanitizeUtf8(name), std::move(properties)});
    return classes;
}

} // namespace sparselens
