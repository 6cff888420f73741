#pragma once

#include "core/data/property_norms.h"

#include <map>

namespace sparselens {

/// Collects norms in any order, with duplicates.
class NormsBuilder {
public:
    /// Both return the index assigned at the first occurrence.
    std::size_t addConcept(std::string_view name);
    std::size_t addProperty(std::string_view name);
    void setTrue(std::size_t conceptIndex, std::size_t property);
    /// A property that is given several classes gets the most frequent.
    void voteForClass(std::size_t property, std::string_view name);
    void clearClasses();

    [[nodiscard]] const Lexicon& getConcepts() const { return concepts_; }
    [[nodiscard]] const Lexicon& getProperties() const { return properties_; }
    PropertyNorms finish(std::string name);

private:
    Lexicon concepts_;
    Lexicon properties_;
    std::vector<std::vector<std::uint32_t>> conceptLists_;
    std::map<std::size_t, std::map<std::string, std::size_t>> votes_;
};

} // namespace sparselens
