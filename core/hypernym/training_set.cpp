#include "core/hypernym/training_set.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/hypernym/scoring.h"

namespace sparselens {

TrainingSet::TrainingSet(const HypernymTask& task) : queries_(task.queries) {
    for (const TermList& terms : task.gold) {
        std::vector<std::uint32_t>& numbers = gold_.emplace_back();
        for (const std::string& term : terms) {
            const std::size_t number = findHypernym(term).value_or(keys_.size());
            if (number == keys_.size()) {
                keys_.append(toLowerCase(term));
                spellings_.append(term);
            }
            if (std::ranges::find(numbers, number) == numbers.end())
                numbers.push_back(std::uint32_t(number));
        }
    }
    for (std::size_t type = 0; type < commonest_.size(); ++type) {
        Ranking& ranking = commonest_[type];
        std::vector<std::size_t> indices(keys_.size(), SIZE_MAX);
        float requested = 0;
        for (std::size_t query = 0; query < queries_.size(); ++query) {
            if (queries_[query].type != QueryType(type))
                continue;
            ++requested;
            for (const std::uint32_t hypernym : gold_[query]) {
                if (indices[hypernym] == SIZE_MAX) {
                    indices[hypernym] = ranking.size();
                    ranking.push_back({hypernym, 0});
                }
                ++ranking[indices[hypernym]].value;
            }
        }
        std::ranges::stable_sort(ranking, std::greater(), &Scored::value);
        for (Scored& hypernym : ranking)
            hypernym.value /= requested;
    }
}

std::optional<std::size_t> TrainingSet::findHypernym(std::string_view term) const {
    return keys_.find(term);
}

QueryType TrainingSet::getTrainedType(QueryType type) const {
    return commonest_[std::size_t(type)].empty() ? QueryType(1 - int(type)) : type;
}

std::vector<TermList> predictMostFrequentHypernyms(const TrainingSet& training,
                                                   std::span<const HypernymQuery> queries) {
    std::vector<TermList> lists;
    for (const HypernymQuery& query : queries) {
        const Ranking& commonest = training.getMostFrequent(query.type);
        TermList& list = lists.emplace_back();
        for (std::size_t rank = 0; rank < std::min(commonest.size(), scoredRanks); ++rank)
            list.emplace_back(training.getHypernyms()[commonest[rank].index]);
    }
    return lists;
}

HypernymSplit splitHoldOut(const HypernymTask& task, std::uint64_t seed) {
    const std::vector<std::uint32_t> positions = Random(seed).drawPermutation(task.queries.size());
    HypernymSplit split;
    for (std::size_t query = 0; query < positions.size(); ++query)
        (positions[query] % 5 == 0 ? split.test : split.training).append(task, query);
    return split;
}

} // namespace sparselens
