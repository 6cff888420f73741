#include "core/hypernym/coded_terms.h"

#include "core/factor/encode.h"
#include "core/numeric/products.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace sparselens {
namespace {

float computeLogCount(const Term& term, const TermSources& sources) {
    if (sources.counts) {
        const std::optional<std::size_t> index = sources.counts->terms.findExactly(term.key);
        return float(std::log10(std::max(index ? sources.counts->counts[*index] : 0, 1.0)));
    }
    // A phrase is no more frequent than its rarest token.
    return -std::log10(float(1 + (term.isKnown() ? std::ranges::max(term.rows) : sources.vectors->getRowCount())));
}

/// Of those terms that have one.
Embedding composeVectors(const Lexicon& texts, const Embedding& vectors) {
    Lexicon known;
    Matrix values(texts.size(), vectors.getDimensionCount());
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (const Term term(texts[i], vectors.words()); term.isKnown() && !known.findExactly(texts[i]))
            composeRows(vectors, term.rows, {}, 1, values.getRow(known.append(texts[i])));
    }
    values.resizeRows(known.size());
    return {std::move(known), std::move(values)};
}

SparseMatrix getAttributes(const Lexicon& texts, const TermSources& sources, const TaskContext& task) {
    const std::vector<Term> terms = getTerms(texts, sources.codes->words());
    Lexicon uncoded;
    for (std::size_t i = 0; i < terms.size() && sources.model; ++i) {
        if (!terms[i].hasOwnRow)
            uncoded.append(texts[i]);
    }
    const auto composed = std::make_shared<const Embedding>(composeVectors(uncoded, *sources.vectors));
    const EncodeInput input{composed, "the vectors", {}};
    const EmbeddingPtr encoded =
        composed->getRowCount() > 0 ? encode(*sources.model, {&input, 1}, task).model.codes : nullptr;

    SparseMatrix attributes;
    attributes.width = sources.codes->getDimensionCount();
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const std::optional<std::size_t> encodedRow = composed->words().findExactly(texts[i]);
        std::set<std::uint32_t> active;
        for (const std::size_t row : encodedRow ? std::vector{*encodedRow} : terms[i].rows) {
            const SparseRow code = (encodedRow ? encoded : sources.codes)->getSparse()->getRow(row);
            active.insert(code.columns.begin(), code.columns.end());
        }
        attributes.appendRow({std::vector(active.begin(), active.end()), std::vector<float>(active.size(), 1)});
    }
    return attributes;
}

} // namespace

CodedTerms::CodedTerms(const Lexicon& texts, const TermSources& sources, const TaskContext& task)
    : terms(getTerms(texts, sources.vectors->words())), vectors(terms.size(), sources.vectors->getDimensionCount()),
      attributes(getAttributes(texts, sources, task)) {
    for (std::size_t i = 0; i < terms.size(); ++i) {
        composeRows(*sources.vectors, terms[i].rows, {}, 1, vectors.getRow(i));
        lengths.push_back(std::sqrt(kernels::dot(vectors[i], vectors[i], vectors.getColumnCount())));
        logCounts.push_back(computeLogCount(terms[i], sources));
    }
}

} // namespace sparselens
