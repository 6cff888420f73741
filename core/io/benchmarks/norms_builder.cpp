#include "core/io/benchmarks/norms_builder.h"

#include <algorithm>

namespace sparselens {

std::size_t NormsBuilder::addConcept(std::string_view name) {
    return concepts_.findOrAppend(name);
}

std::size_t NormsBuilder::addProperty(std::string_view name) {
    const std::size_t property = properties_.findOrAppend(name);
    conceptLists_.resize(properties_.size());
    return property;
}

void NormsBuilder::setTrue(std::size_t conceptIndex, std::size_t property) {
    conceptLists_[property].push_back(std::uint32_t(conceptIndex));
}

void NormsBuilder::voteForClass(std::size_t property, std::string_view name) {
    if (!name.empty())
        ++votes_[property][std::string(name)];
}

void NormsBuilder::clearClasses() {
    votes_.clear();
}

PropertyNorms NormsBuilder::finish(std::string name) {
    PropertyNorms norms{std::move(name), std::move(concepts_), std::move(properties_), {}, {}};
    norms.incidence.width = norms.concepts.size();
    for (std::size_t property = 0; property < conceptLists_.size(); ++property) {
        std::vector<std::uint32_t>& having = conceptLists_[property];
        std::ranges::sort(having);
        having.erase(std::unique(having.begin(), having.end()), having.end());
        norms.incidence.appendRow({having, std::vector<float>(having.size(), 1)});
        if (votes_.empty())
            continue;
        const auto votes = votes_.find(property);
        norms.classes.append(votes == votes_.end() ? "unclassified"
                                                   : std::ranges::max_element(votes->second, {}, [](const auto& v) {
                                                         return v.second;
                                                     })->first);
    }
    return norms;
}

} // namespace sparselens
