#include "core/hypernym/pairs_ranker.h"
#include "core/hypernym/stacked_ranker.h"
#include "core/io/hash.h"
#include "core/steps/hypernyms/hypernym_runs.h"

namespace sparselens {
namespace {

constexpr std::string_view weightsPrefix = "weights/";

void storeTermLists(std::span<const TermList> lists, const std::string& name, Result& result) {
    Lexicon terms;
    std::vector<std::uint32_t> sizes;
    for (const TermList& list : lists) {
        for (const std::string& term : list)
            terms.append(term);
        sizes.push_back(std::uint32_t(list.size()));
    }
    result.arrays.insert({{name + "/terms", std::move(terms)}, {name + "/sizes", std::move(sizes)}});
}

std::vector<TermList> getStoredTermLists(const Result& result, const std::string& name) {
    const auto& terms = getStoredArray<Lexicon>(result, name + "/terms");
    std::vector<TermList> lists;
    std::size_t next = 0;
    for (const std::uint32_t size : getStoredArray<std::vector<std::uint32_t>>(result, name + "/sizes"))
        std::ranges::generate(lists.emplace_back(size), [&] { return terms[next++]; });
    return lists;
}

void storeTask(const HypernymTask& task, const std::string& name, Result& result) {
    std::vector<TermList> queries;
    for (const HypernymQuery& query : task.queries)
        queries.push_back({query.term, std::string(queryTypeNames[std::size_t(query.type)])});
    storeTermLists(queries, name + "/queries", result);
    storeTermLists(task.gold, name + "/gold", result);
}

HypernymTask getStoredTask(const Result& result, const std::string& name) {
    HypernymTask task{{}, getStoredTermLists(result, name + "/gold")};
    for (const TermList& query : getStoredTermLists(result, name + "/queries"))
        task.queries.push_back({query[0], QueryType(query[1] == queryTypeNames[1])});
    return task;
}

} // namespace

RankerInputs getRankerInputs(const HypernymSettings& settings, std::span<const Input> inputs) {
    const EmbeddingPtr& vectors = getVectors(inputs.front());
    checkUniqueWords(vectors->words(), inputs.front().name);
    RankerInputs rankerInputs{{vectors, {}, {}, settings.seed}, {vectors, vectors->getSparse() ? vectors : nullptr}};
    if (inputs.size() > 1) {
        rankerInputs.terms.codes = getVectors(inputs[1]);
        if (!rankerInputs.terms.codes->getSparse())
            throw Error(inputs[1].name, "these vectors are dense; the codes must be a model or sparse vectors");
        // Only a dictionary fitted to exactly these vectors can encode their phrases.
        const ModelPtr& model = inputs[1].result->model;
        if (model && model->views.size() == 1 && model->views.front().inputHash == computeHash(*vectors))
            rankerInputs.terms.model = model;
    }
    return rankerInputs;
}

std::unique_ptr<HypernymRanker> makeRanker(const HypernymSettings& settings, const RankerInputs& rankerInputs,
                                           const RankerWeights& weights, const TaskContext& taskContext) {
    if (settings.method == HypernymMethod::Stacked)
        return createStackedRanker(rankerInputs.sources, weights, taskContext);
    const PairsRankerOptions options{settings.negatives,
                                     settings.pairs.value_or(true),
                                     settings.lattice.value_or(true),
                                     settings.filter.value_or(true),
                                     settings.rerank.value_or(true),
                                     settings.backoff.value_or(true)};
    return std::make_unique<PairsRanker>(rankerInputs.sources, rankerInputs.terms, options, weights, taskContext);
}

void storeRanker(const RankerInputs& rankerInputs, const RankerWeights& weights, Result& result) {
    storeTask(rankerInputs.sources.training, "training", result);
    if (const std::optional<Lexicon>& vocabulary = rankerInputs.sources.vocabulary)
        result.arrays["vocabulary"] = *vocabulary;
    if (const std::optional<TermCounts>& counts = rankerInputs.terms.counts)
        result.arrays.insert({{"counted", counts->terms}, {"counts", counts->counts}});
    for (const auto& [name, matrix] : weights)
        result.arrays[std::string(weightsPrefix) + name] = matrix;
}

void storeTest(const HypernymTask& test, std::span<const TermList> predictions, Result& result) {
    storeTask(test, "test", result);
    storeTermLists(predictions, "predictions", result);
}

StoredHypernyms readStoredHypernyms(const Result& result) {
    return {getStoredTask(result, "training"), getStoredTask(result, "test"),
            getStoredTermLists(result, "predictions")};
}

std::vector<TermList> getPredictionLines(const Result& result) {
    auto [training, test, lines] = readStoredHypernyms(result);
    const HypernymReport report = result.report;
    for (std::size_t i = 0; report.heldOut == true && i < lines.size(); ++i)
        lines[i].insert(lines[i].begin(), test.queries[i].term);
    return std::move(lines);
}

RankerWeights readStoredRankerWeights(const Result& result) {
    RankerWeights weights;
    for (const auto& [name, array] : result.arrays) {
        if (name.starts_with(weightsPrefix))
            weights[name.substr(weightsPrefix.size())] = std::get<Matrix>(array);
    }
    return weights;
}

std::unique_ptr<HypernymRanker> readStoredRanker(const Json& json, const Result& result, std::span<const Input> inputs,
                                                 const TaskContext& taskContext) {
    const HypernymSettings settings = parseHypernymSettings(json);
    RankerInputs rankerInputs = getRankerInputs(settings, inputs);
    rankerInputs.sources.training = getStoredTask(result, "training");
    if (result.model) {
        rankerInputs.terms.codes = result.vectors;
        rankerInputs.terms.model = result.model;
    }
    if (result.arrays.contains("vocabulary"))
        rankerInputs.sources.vocabulary = getStoredArray<Lexicon>(result, "vocabulary");
    if (result.arrays.contains("counts")) {
        rankerInputs.terms.counts = {getStoredArray<Lexicon>(result, "counted"),
                                     getStoredArray<std::vector<double>>(result, "counts")};
    }
    return makeRanker(settings, rankerInputs, readStoredRankerWeights(result), taskContext);
}

} // namespace sparselens
