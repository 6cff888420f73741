#include "core/hypernym/pairs_ranker.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/parameter_error.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/hypernym/scoring.h"
#include "core/numeric/padded_algebra.h"

#include <fmt/format.h>

#include <cmath>

namespace sparselens {
namespace {

constexpr std::size_t frequentHypernyms = 50;

Lexicon getTexts(std::span<const HypernymQuery> queries) {
    Lexicon texts;
    for (const HypernymQuery& query : queries)
        texts.append(query.term);
    return texts;
}

/// Loops over a candidate's attributes are several times faster when their lengths come in runs.
void sortByAttributes(std::vector<std::uint32_t>& candidates, const SparseMatrix& attributes) {
    std::ranges::sort(candidates, {}, [&](std::uint32_t h) { return std::pair(attributes.getRow(h).size(), h); });
}

} // namespace

PairsRanker::PairsRanker(const RankerSources& sources, TermSources terms, const PairsRankerOptions& options,
                         const RankerWeights& weights, const TaskContext& task)
    : terms_(std::move(terms)), options_(options), training_(sources.training), candidates_(training_.getHypernyms()) {
    if (options.usesPairs && terms_.codes->getDimensionCount() > maxPairAttributes)
        throw Error("attribute pairs require codes of at most " + formatCount(maxPairAttributes, "dimension"));
    for (std::size_t h = 0; h < candidates_.size(); ++h)
        isAllowed_.push_back(!sources.vocabulary || sources.vocabulary->find(candidates_[h]));
    const Lexicon& vocabulary = sources.vocabulary ? *sources.vocabulary : sources.vectors->words();
    for (std::size_t i = 0; !options.filtersCandidates && i < vocabulary.size(); ++i) {
        if (!training_.findHypernym(vocabulary[i]) && !candidates_.findExactly(vocabulary[i]))
            candidates_.append(vocabulary[i]);
    }
    isAllowed_.resize(candidates_.size(), true);

    task.report("Coding", std::nullopt);
    CodedTerms coded(candidates_, terms_, task);
    const CodedTerms queries(getTexts(training_.getQueries()), terms_, task);
    // As in the poster, the lattice's objects are the queries and the training hypernyms.
    SparseMatrix objects = queries.attributes;
    for (std::size_t h = 0; h < training_.getHypernyms().size(); ++h)
        objects.appendRow(coded.attributes.getRow(h));
    features_.emplace(std::move(coded),
                      options.usesLattice ? std::optional<IntentOrder>(std::move(objects)) : std::nullopt);
    const CodedTerms& all = features_->getCandidates();

    for (const QueryType type : {QueryType::Concept, QueryType::Entity}) {
        if (training_.getTrainedType(type) != type)
            continue;
        TypeModel& model = models_[std::size_t(type)];
        model.isFrequent.resize(candidates_.size());
        std::size_t rank = 0;
        for (const Scored& hypernym : training_.getMostFrequent(type)) {
            model.isFrequent[hypernym.index] = rank++ < frequentHypernyms;
            if (all.terms[hypernym.index].isKnown())
                model.hypernyms.push_back(std::uint32_t(hypernym.index));
        }
        for (std::uint32_t h = 0; h < candidates_.size(); ++h) {
            if (isAllowed_[h] && all.terms[h].isKnown())
                model.answers.push_back(h);
        }
        sortByAttributes(model.answers, all.attributes);
        if (weights.empty())
            train(type, queries, sources.seed, task);
        else
            model.weights = makePaddedMatrix(weights.at(std::string(queryTypeNames[std::size_t(type)])));
    }
}

PairExamples PairsRanker::getExamples(const CodedTerms& queries, std::size_t query,
                                      std::vector<std::uint32_t> candidates, const TypeModel& model) const {
    PaddedMatrix features = features_->compute(queries, query, candidates, model.isFrequent);
    return {options_.usesPairs ? queries.attributes.getRow(query) : SparseRow(), std::move(candidates),
            std::move(features)};
}

void PairsRanker::train(QueryType type, const CodedTerms& queries, std::uint64_t seed, const TaskContext& task) {
    TypeModel& model = models_[std::size_t(type)];
    const SparseMatrix& attributes = features_->getCandidates().attributes;
    sortByAttributes(model.hypernyms, attributes);
    std::vector<std::size_t> usable;
    for (std::size_t query = 0; query < queries.terms.size(); ++query) {
        if (training_.getQueries()[query].type == type && queries.terms[query].isKnown())
            usable.push_back(query);
    }
    if (usable.empty() || model.hypernyms.empty())
        return;
    if (usable.size() * std::min(model.hypernyms.size(), options_.negatives.value_or(SIZE_MAX)) > maxPairExamples) {
        throw ParameterError(fmt::format("the negatives of {} exceed the limit of {}; set `negatives` to 50",
                                         formatCount(usable.size(), "query", "queries"),
                                         formatCount(maxPairExamples, "example")));
    }

    std::vector<PairExamples> examples(usable.size());
    forEachBlockInParallel(usable.size(), 1, [&](std::size_t k, std::size_t /*end*/) {
        task.throwIfCancelled();
        const std::vector<std::uint32_t>& gold = training_.getGold(usable[k]);
        const auto isGold = [&](std::uint32_t h) { return std::ranges::find(gold, h) != gold.end(); };
        std::vector<std::uint32_t> selected = model.hypernyms;
        if (options_.negatives) {
            const auto wrong = std::ranges::stable_partition(selected, isGold);
            Random(seed, usable[k]).shuffle(std::span(wrong));
            selected.resize(selected.size() - wrong.size() + std::min(wrong.size(), *options_.negatives));
        }
        examples[k] = getExamples(queries, usable[k], std::move(selected), model);
        for (const std::uint32_t h : examples[k].candidates)
            examples[k].isRight.push_back(isGold(h));
    });
    model.weights = fitPairRegression(examples, attributes, options_.usesPairs ? attributes.width : 0, task);
}

std::vector<Best> PairsRanker::selectBest(const CodedTerms& queries, std::span<const std::size_t> group,
                                          const TypeModel& model, const TaskContext& task) const {
    std::vector<Best> best(group.size(), Best(scoredRanks));
    constexpr std::size_t atOnce = 512; // These candidates stay in cache for the whole group.
    for (std::span left(model.answers); !left.empty(); left = left.subspan(std::min(atOnce, left.size()))) {
        task.throwIfCancelled();
        const std::span part = left.first(std::min(atOnce, left.size()));
        for (std::size_t q = 0; q < group.size(); ++q) {
            const std::vector<float> margins =
                computePairMargins(getExamples(queries, group[q], {part.begin(), part.end()}, model),
                                   features_->getCandidates().attributes, model.weights);
            for (std::size_t k = 0; k < part.size(); ++k)
                best[q].insert({part[k], margins[k]});
        }
    }
    return best;
}

HypernymAnswers PairsRanker::getAnswers(Ranking best, QueryType type) const {
    if (!best.empty()) {
        for (Scored& candidate : best)
            candidate.value = 1 / (1 + std::exp(-candidate.value));
        if (options_.reranks && terms_.counts) {
            std::ranges::stable_sort(best, std::greater(),
                                     [&](Scored h) { return features_->getCandidates().logCounts[h.index]; });
        }
    } else if (options_.backsOff) {
        std::ranges::copy_if(training_.getMostFrequent(type), std::back_inserter(best),
                             [&](Scored h) { return isAllowed_[h.index]; });
        best.resize(std::min(best.size(), scoredRanks));
    }
    HypernymAnswers answers;
    for (const auto [candidate, probability] : best)
        answers.push_back({std::string(candidates_[candidate]), probability});
    return answers;
}

std::vector<HypernymAnswers> PairsRanker::rank(std::span<const HypernymQuery> queries, const TaskContext& task) const {
    const CodedTerms coded(getTexts(queries), terms_, task);
    std::vector<Ranking> best(queries.size());
    for (std::size_t type = 0; type < models_.size(); ++type) {
        std::vector<std::size_t> known;
        for (std::size_t q = 0; q < queries.size() && models_[type].weights.getRowCount() > 0; ++q) {
            if (std::size_t(training_.getTrainedType(queries[q].type)) == type && coded.terms[q].isKnown())
                known.push_back(q);
        }
        constexpr std::size_t betweenReports = 256;
        for (std::size_t first = 0; first < known.size(); first += betweenReports) {
            task.report("Ranking", double(first) / double(known.size()));
            forEachBlockInParallel(std::min(betweenReports, known.size() - first), 32,
                                   [&](std::size_t begin, std::size_t end) {
                                       const std::span group = std::span(known).subspan(first + begin, end - begin);
                                       std::vector<Best> found = selectBest(coded, group, models_[type], task);
                                       for (std::size_t k = 0; k < group.size(); ++k)
                                           best[group[k]] = found[k].take();
                                   });
        }
    }
    std::vector<HypernymAnswers> answers;
    for (std::size_t q = 0; q < queries.size(); ++q)
        answers.push_back(getAnswers(std::move(best[q]), queries[q].type));
    return answers;
}

RankerWeights PairsRanker::getWeights() const {
    RankerWeights weights;
    for (std::size_t type = 0; type < models_.size(); ++type)
        weights[std::string(queryTypeNames[type])] = makeUnpaddedMatrix(models_[type].weights);
    return weights;
}

std::vector<DimensionPair> PairsRanker::explain(const HypernymQuery& query, const std::string& hypernym) const {
    const PaddedMatrix& weights = models_[std::size_t(training_.getTrainedType(query.type))].weights;
    const CodedTerms both({query.term, hypernym}, terms_, {});
    std::vector<DimensionPair> pairs;
    for (const std::uint32_t i : weights.getRowCount() > 1 ? both.attributes.getRow(0).columns : SparseRow().columns) {
        for (const std::uint32_t j : both.attributes.getRow(1).columns)
            pairs.push_back({i, j, weights[i][j]});
    }
    std::ranges::stable_sort(pairs, std::greater(), &DimensionPair::weight);
    return pairs;
}

std::vector<DimensionPair> findStrongestPairs(const Matrix& weights, std::size_t count) {
    Best best(count);
    for (std::size_t cell = 0; cell + weights.getColumnCount() < weights.getValues().size(); ++cell)
        best.insert({cell, weights.getValues()[cell]});
    std::vector<DimensionPair> pairs;
    for (const auto [cell, weight] : best.take())
        pairs.push_back({cell / weights.getColumnCount(), cell % weights.getColumnCount(), weight});
    return pairs;
}

} // namespace sparselens
