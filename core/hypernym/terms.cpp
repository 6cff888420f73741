#include "core/hypernym/terms.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

std::vector<std::string_view> getPieces(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != text.npos;) {
        pieces.push_back(text.substr(start, text.find_first_of(separators, start) - start));
        start += pieces.back().size();
    }
    if (pieces.empty())
        pieces.push_back(text);
    return pieces;
}

} // namespace

Term::Term(std::string_view text, const Lexicon& words) {
    const std::vector<std::string_view> spaced = getPieces(text, " _\t");
    key = toLowerCase(fmt::format("{}", fmt::join(spaced, " ")));
    for (const std::string_view word : spaced) {
        for (const std::string_view token : getPieces(word, words.find(word) ? "" : "-")) {
            tokens.push_back(toLowerCase(token));
            headRow = words.find(token);
            if (headRow)
                rows.push_back(*headRow);
        }
    }
    for (const char* joint : {"_", " "}) {
        if (const auto own = words.find(fmt::format("{}", fmt::join(spaced, joint)))) {
            rows = {*own};
            hasOwnRow = true;
        }
    }
}

std::vector<Term> getTerms(const Lexicon& texts, const Lexicon& words) {
    std::vector<Term> terms;
    terms.reserve(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i)
        terms.emplace_back(texts[i], words);
    return terms;
}

void composeRows(const Embedding& vectors, std::span<const std::size_t> rows, const Normalizer& normalizer,
                 float lastWeight, std::span<float> out) {
    std::ranges::fill(out, 0.0F);
    std::vector<float> row(out.size());
    for (std::size_t k = 0; k < rows.size(); ++k) {
        vectors.copyRow(rows[k], row);
        normalizer.apply(row);
        const float weight = (k + 1 == rows.size() ? lastWeight : 1) / (float(rows.size() - 1) + lastWeight);
        for (std::size_t j = 0; j < out.size(); ++j)
            out[j] += weight * row[j];
    }
}

} // namespace sparselens
