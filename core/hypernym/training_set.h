#pragma once

#include "core/data/hypernym_task.h"
#include "core/data/lexicon.h"
#include "core/inspect/ranking.h"

namespace sparselens {

/// Training pairs, with the hypernyms numbered in the order of their first appearance.
class TrainingSet {
public:
    explicit TrainingSet(const HypernymTask& task);

    [[nodiscard]] const std::vector<HypernymQuery>& getQueries() const { return queries_; }
    [[nodiscard]] const std::vector<std::uint32_t>& getGold(std::size_t query) const { return gold_[query]; }
    /// As they were first spelt. Spellings that differ only in case are one hypernym.
    [[nodiscard]] const Lexicon& getHypernyms() const { return spellings_; }
    [[nodiscard]] std::optional<std::size_t> findHypernym(std::string_view term) const;

    /// The type itself, or the other if no training query has it.
    [[nodiscard]] QueryType getTrainedType(QueryType type) const;
    /// Every hypernym of the training queries of type getTrainedType(), with the fraction of them that have it.
    [[nodiscard]] const Ranking& getMostFrequent(QueryType type) const {
        return commonest_[std::size_t(getTrainedType(type))];
    }

private:
    std::vector<HypernymQuery> queries_;
    std::vector<std::vector<std::uint32_t>> gold_;
    Lexicon spellings_;
    Lexicon keys_;
    std::array<Ranking, queryTypeNames.size()> commonest_;
};

/// The baseline: each query gets the most frequent training hypernyms of its type.
std::vector<TermList> predictMostFrequentHypernyms(const TrainingSet& training, std::span<const HypernymQuery> queries);

struct HypernymSplit {
    HypernymTask training;
    HypernymTask test;
};

/// Holds out a random fifth of the queries.
HypernymSplit splitHoldOut(const HypernymTask& task, std::uint64_t seed);

} // namespace sparselens
