#pragma once

#include "core/data/lexicon.h"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace sparselens {

enum class QueryType { Concept, Entity };
inline constexpr std::array<std::string_view, 2> queryTypeNames{"Concept", "Entity"};

struct HypernymQuery {
    std::string term; ///< A word or a phrase.
    QueryType type = QueryType::Concept;

    bool operator==(const HypernymQuery&) const = default;
};

using TermList = std::vector<std::string>;

/// Query terms for hypernym discovery.
struct HypernymTask {
    std::vector<HypernymQuery> queries;
    std::vector<TermList> gold; ///< One list for each query, or none at all if the answers are unknown.

    void append(const HypernymTask& other, std::size_t query) {
        queries.push_back(other.queries[query]);
        gold.push_back(other.gold[query]);
    }
};

/// How often terms occur in a corpus.
struct TermCounts {
    Lexicon terms; ///< In lower case, with spaces between tokens.
    std::vector<double> counts;
};

} // namespace sparselens
