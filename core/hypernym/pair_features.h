#pragma once

#include "core/hypernym/coded_terms.h"

namespace sparselens {

/// Berend et al.'s features besides the attribute pairs, and the intercept.
inline constexpr std::array<std::string_view, 17> pairFeatureNames{
    "cosine",        "difference",       "normRatio",          "queryBeginsWith",    "queryEndsWith", "hasCommonWord",
    "sameFirstWord", "sameLastWord",     "logFrequencyRatio",  "isFrequentHypernym", "sameConcept",   "parent",
    "child",         "overlappingBasis", "sparseDifferenceQH", "sparseDifferenceHQ", "intercept"};

/// The order of a concept lattice whose objects are terms. A term's own concept has its attributes as its intent.
class IntentOrder {
public:
    explicit IntentOrder(SparseMatrix objects);

    /// Whether no concept lies between the intents `general` and `specific`, a proper superset. The answer is the same
    /// whether or not the terms that have these intents are among the objects.
    [[nodiscard]] bool covers(SparseRow general, SparseRow specific) const;

private:
    SparseMatrix objects_;
    SparseMatrix objectsByAttribute_;
};

/// Computes features of (query, candidate hypernym) pairs.
class PairFeatures {
public:
    /// Without an `order`, the lattice's features are zero.
    PairFeatures(CodedTerms candidates, std::optional<IntentOrder> order);

    [[nodiscard]] const CodedTerms& getCandidates() const { return candidates_; }

    /// A row for each of pairFeatureNames, and a column for each of the `selected` candidates.
    [[nodiscard]] PaddedMatrix compute(const CodedTerms& queries, std::size_t query,
                                       std::span<const std::uint32_t> selected,
                                       const std::vector<bool>& isFrequent) const;

private:
    CodedTerms candidates_;
    std::optional<IntentOrder> order_;
    Lexicon tokens_;
    std::vector<std::vector<std::size_t>> candidateTokens_; ///< By candidate, as indices into tokens_.
};

} // namespace sparselens
