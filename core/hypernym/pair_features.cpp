#include "core/hypernym/pair_features.h"

#include "core/numeric/products.h"

#include <algorithm>
#include <cmath>

namespace sparselens {

IntentOrder::IntentOrder(SparseMatrix objects)
    : objects_(std::move(objects)), objectsByAttribute_(objects_.getTranspose()) {}

bool IntentOrder::covers(SparseRow general, SparseRow specific) const {
    // A concept lies between them if some object adds to `general` a part, but not all, of what `specific` adds.
    for (const std::uint32_t added : specific.columns) {
        if (std::ranges::binary_search(general.columns, added))
            continue;
        for (const std::uint32_t object : objectsByAttribute_.getRow(added).columns) {
            const std::span has = objects_.getRow(object).columns;
            if (std::ranges::includes(has, general.columns) && !std::ranges::includes(has, specific.columns))
                return false;
        }
    }
    return true;
}

PairFeatures::PairFeatures(CodedTerms candidates, std::optional<IntentOrder> order)
    : candidates_(std::move(candidates)), order_(std::move(order)) {
    for (const Term& term : candidates_.terms) {
        std::vector<std::size_t>& positions = candidateTokens_.emplace_back();
        for (const std::string& token : term.tokens)
            positions.push_back(tokens_.findOrAppend(token));
    }
}

PaddedMatrix PairFeatures::compute(const CodedTerms& queries, std::size_t query,
                                   std::span<const std::uint32_t> selected, const std::vector<bool>& isFrequent) const {
    std::vector<std::size_t> words;
    for (const std::string& token : queries.terms[query].tokens)
        words.push_back(tokens_.findExactly(token).value_or(SIZE_MAX));
    const SparseRow attributes = queries.attributes.getRow(query);
    std::vector<std::uint8_t> has(queries.attributes.width);
    for (const std::uint32_t attribute : attributes.columns)
        has[attribute] = 1;
    const float length = queries.lengths[query];

    PaddedMatrix features(pairFeatureNames.size(), selected.size());
    for (std::size_t k = 0; k < selected.size(); ++k) {
        const std::size_t h = selected[k];
        const float otherLength = candidates_.lengths[h];
        const float dot =
            kernels::dot(queries.vectors[query], candidates_.vectors[h], queries.vectors.getColumnCount());
        const std::vector<std::size_t>& otherWords = candidateTokens_[h];
        const SparseRow other = candidates_.attributes.getRow(h);
        std::size_t common = 0;
        for (const std::uint32_t attribute : other.columns)
            common += has[attribute];
        const std::size_t onlyQuery = attributes.size() - common;
        const std::size_t onlyOther = other.size() - common;
        const bool sameFirst = words.front() == otherWords.front();
        const bool sameLast = words.back() == otherWords.back();

        const std::array<float, pairFeatureNames.size()> values{
            length * otherLength > 0 ? dot / (length * otherLength) : 0,
            std::sqrt(std::max(length * length + otherLength * otherLength - 2 * dot, 0.0F)),
            otherLength > 0 ? length / otherLength : 0,
            float(sameFirst && otherWords.size() == 1),
            float(sameLast && otherWords.size() == 1),
            float(std::ranges::find_first_of(words, otherWords) != words.end()),
            float(sameFirst),
            float(sameLast),
            queries.logCounts[query] - candidates_.logCounts[h],
            float(isFrequent[h]),
            float(order_ && onlyQuery == 0 && onlyOther == 0),
            float(order_ && onlyQuery > 0 && onlyOther == 0 && order_->covers(other, attributes)),
            float(order_ && onlyQuery == 0 && onlyOther > 0 && order_->covers(attributes, other)),
            float(common > 0),
            float(onlyQuery),
            float(onlyOther),
            1};
        for (std::size_t f = 0; f < values.size(); ++f)
            features[f][k] = values[f];
    }
    return features;
}

} // namespace sparselens
