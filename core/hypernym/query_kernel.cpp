#include "core/hypernym/query_kernel.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/numeric/padded_algebra.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sparselens {
namespace {

TermList removeRepeats(TermList strings) {
    std::ranges::sort(strings);
    strings.erase(std::unique(strings.begin(), strings.end()), strings.end());
    return strings;
}

TermList getSpelling(const HypernymQuery& /*query*/, const Term& term) {
    TermList grams;
    for (const std::string& token : term.tokens) {
        const std::string marked = '<' + token + '>';
        for (std::size_t length = 3; length <= 5; ++length) {
            for (std::size_t start = 0; start + length <= marked.size(); ++start)
                grams.push_back(marked.substr(start, length));
        }
    }
    return removeRepeats(std::move(grams));
}

TermList getEnding(const HypernymQuery& /*query*/, const Term& term) {
    TermList endings;
    for (std::size_t length = 2; length <= 6; ++length)
        endings.push_back(term.key.substr(term.key.size() - std::min(length, term.key.size())));
    return removeRepeats(std::move(endings));
}

TermList listFormFeatures(const HypernymQuery& query, const Term& term) {
    const std::string_view first = std::string_view(query.term).substr(0, query.term.find(' '));
    return {fmt::format("tokens {}", std::min<std::size_t>(term.tokens.size(), 3)),
            fmt::format("capital {}", toLowerCase(first) != first), fmt::format("known {}", term.headRow.has_value()),
            fmt::format("rarity {}", term.headRow ? int(std::log1p(double(*term.headRow))) : -1)};
}

std::vector<TermList> getSets(std::span<const HypernymQuery> queries, std::span<const Term> terms,
                              TermList (*describe)(const HypernymQuery&, const Term&)) {
    std::vector<TermList> sets(queries.size());
    std::ranges::transform(queries, terms, sets.begin(), describe);
    return sets;
}

std::vector<Term> getQueryTerms(std::span<const HypernymQuery> queries, const Lexicon& words) {
    std::vector<Term> terms;
    for (const HypernymQuery& query : queries)
        terms.emplace_back(query.term, words);
    return terms;
}

} // namespace

TermDirections::TermDirections(EmbeddingPtr vectors)
    : vectors_(std::move(vectors)), centring_(Normalizer::learn(Normalization::Columns, *vectors_)) {}

PaddedMatrix TermDirections::compute(std::span<const Term> terms) const {
    PaddedMatrix directions(terms.size(), vectors_->getDimensionCount());
    for (std::size_t i = 0; i < terms.size(); ++i) {
        composeRows(*vectors_, terms[i].rows, centring_, terms[i].headRow ? 1.5F : 1, directions.getRow(i));
        Normalizer{Normalization::Unit, {}}.apply(directions.getRow(i));
    }
    return directions;
}

PaddedMatrix TermDirections::computeForHeads(std::span<const Term> terms) const {
    PaddedMatrix directions(terms.size(), vectors_->getDimensionCount());
    for (std::size_t i = 0; i < terms.size(); ++i) {
        if (terms[i].headRow)
            composeRows(*vectors_, {&*terms[i].headRow, 1}, centring_, 1, directions.getRow(i));
    }
    return directions;
}

StringSetCosine::StringSetCosine(std::span<const TermList> training, bool favoursRare) {
    SparseMatrix sets;
    for (const TermList& set : training) {
        for (const std::string& string : set) {
            sets.columns.push_back(std::uint32_t(strings_.findOrAppend(string)));
            weights_.resize(strings_.size());
            ++weights_[sets.columns.back()];
        }
        sets.offsets.push_back(sets.columns.size());
    }
    const auto computeWeight = [&](float count) {
        return favoursRare ? std::log(float(training.size() + 1) / count) : 1;
    };
    std::ranges::transform(weights_, weights_.begin(), computeWeight);
    unseenWeight_ = computeWeight(1);

    sets.width = strings_.size();
    for (const std::uint32_t string : sets.columns)
        sets.values.push_back(weights_[string]);
    for (std::size_t set = 0; set < sets.getRowCount(); ++set)
        Normalizer{Normalization::Unit, {}}.apply({sets.values.data() + sets.offsets[set], sets.getRow(set).size()});
    setsByString_ = sets.getTranspose();
}

void StringSetCosine::addTo(const TermList& strings, float factor, std::span<float> out) const {
    std::vector<std::size_t> known;
    float squares = 0;
    for (const std::string& string : strings) {
        const std::optional<std::size_t> found = strings_.findExactly(string);
        const float weight = found ? weights_[*found] : unseenWeight_;
        squares += weight * weight;
        if (found)
            known.push_back(*found);
    }
    for (const std::size_t string : known) {
        const SparseRow sets = setsByString_.getRow(string);
        const float weight = factor * weights_[string] / std::sqrt(squares);
        for (std::size_t k = 0; k < sets.size(); ++k)
            out[sets.columns[k]] += weight * sets.values[k];
    }
}

QueryKernel::QueryKernel(const TermDirections& directions, std::span<const HypernymQuery> training)
    : directions_(directions), terms_(getQueryTerms(training, directions.getWords())),
      wholes_(computeTranspose(directions.compute(terms_))),
      heads_(computeTranspose(directions.computeForHeads(terms_))),
      spelling_(getSets(training, terms_, getSpelling), true), ending_(getSets(training, terms_, getEnding), false),
      form_(getSets(training, terms_, listFormFeatures), false) {
    for (const HypernymQuery& query : training)
        types_.push_back(query.type);
}

QuerySimilarities QueryKernel::compare(std::span<const HypernymQuery> queries, const TaskContext& task) const {
    QuerySimilarities result{getQueryTerms(queries, directions_.getWords()), {}, {}, {}};
    result.directions = directions_.compute(result.terms);
    result.cosines = computeProduct(result.directions, wholes_);
    result.kernel = computeProduct(directions_.computeForHeads(result.terms), heads_);
    // The mixture was chosen by cross-validation on the training splits of SemEval's 1A, 2A and 2B together.
    forEachBlockInParallel(queries.size(), 32, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        for (std::size_t i = begin; i < end; ++i) {
            const Term& term = result.terms[i];
            std::vector<float> strings(types_.size());
            std::vector<float> form(types_.size(), 0.6F);
            spelling_.addTo(getSpelling(queries[i], term), 0.2F, strings);
            ending_.addTo(getEnding(queries[i], term), 0.15F, strings);
            form_.addTo(listFormFeatures(queries[i], term), 0.4F, form);
            for (std::size_t t = 0; t < types_.size(); ++t) {
                float& value = result.kernel[i][t];
                const float meaning = 0.7F * std::exp(2 * result.cosines[i][t] - 2) + 0.3F * std::exp(2 * value - 2);
                const float similar = meaning * form[t] + strings[t];
                value = types_[t] == queries[i].type ? similar + 0.1F : similar / 2;
            }
        }
    });
    return result;
}

} // namespace sparselens
