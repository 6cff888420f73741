#include "core/inspect/dimensions.h"

#include "core/base/text.h"

namespace sparselens {
namespace {

/// Calls `visit(dimension, value)` for each value of the row that is not zero.
template <class Visit>
void forEachActive(const Embedding& vectors, std::size_t row, Visit visit) {
    if (const SparseMatrix* sparse = vectors.getSparse()) {
        const SparseRow entries = sparse->getRow(row);
        for (std::size_t k = 0; k < entries.size(); ++k)
            visit(entries.columns[k], entries.values[k]);
        return;
    }
    thread_local std::vector<float> buffer;
    const std::span<const float> values = vectors.getDenseRows(row, 1, buffer);
    for (std::size_t j = 0; j < values.size(); ++j) {
        if (values[j] != 0)
            visit(j, values[j]);
    }
}

float getValueAt(const Embedding& vectors, std::size_t row, std::size_t dimension) {
    thread_local std::vector<float> buffer;
    if (!vectors.getSparse())
        return vectors.getDenseRows(row, 1, buffer)[dimension];
    const SparseRow entries = vectors.getSparse()->getRow(row);
    const auto found = std::ranges::lower_bound(entries.columns, dimension);
    return found != entries.columns.end() && *found == dimension ? entries.values[found - entries.columns.begin()] : 0;
}

} // namespace

std::vector<Ranking> topWords(const Embedding& vectors, std::size_t count) {
    std::vector<Best> best(vectors.getDimensionCount(), Best(count));
    for (std::size_t row = 0; row < vectors.getRowCount(); ++row)
        forEachActive(vectors, row, [&](std::size_t dimension, float value) { best[dimension].insert({row, value}); });

    std::vector<Ranking> rankings(best.size());
    std::ranges::transform(best, rankings.begin(), &Best::take);
    return rankings;
}

std::string listWords(const Lexicon& words, const Ranking& ranking, std::size_t count) {
    std::string list;
    for (std::size_t i = 0; i < std::min(count, ranking.size()); ++i)
        list.append(i == 0 ? "" : ", ").append(words[ranking[i].index]);
    return sanitizeUtf8(list);
}

std::vector<std::string> listRankedWords(const Lexicon& words, const Ranking& ranking) {
    std::vector<std::string> listed;
    for (const Scored& entry : ranking)
        listed.emplace_back(words[entry.index]);
    return listed;
}

std::vector<std::string> listTopWordTexts(const Embedding& vectors, std::size_t count) {
    std::vector<std::string> lists;
    for (const Ranking& top : topWords(vectors, count))
        lists.push_back(listWords(vectors.words(), top, count));
    return lists;
}

std::vector<std::size_t> countActiveWords(const Embedding& vectors) {
    std::vector<std::size_t> counts(vectors.getDimensionCount());
    for (std::size_t row = 0; row < vectors.getRowCount(); ++row)
        forEachActive(vectors, row, [&](std::size_t dimension, float) { ++counts[dimension]; });
    return counts;
}

Ranking listWordDimensions(const Embedding& vectors, std::size_t row) {
    Ranking ranking;
    forEachActive(vectors, row, [&](std::size_t dimension, float value) { ranking.push_back({dimension, value}); });
    std::ranges::sort(ranking, ranksBefore);
    return ranking;
}

Histogram computeHistogram(const Embedding& vectors, std::size_t dimension, std::size_t bins) {
    std::vector<float> values;
    for (std::size_t row = 0; row < vectors.getRowCount(); ++row) {
        if (const float value = getValueAt(vectors, row, dimension); value != 0)
            values.push_back(value);
    }
    Histogram histogram;
    histogram.zeros = vectors.getRowCount() - values.size();
    if (values.empty())
        return histogram;

    const auto [minimum, greatest] = std::ranges::minmax(values);
    histogram.start = std::min(minimum, 0.0F);
    histogram.binWidth = (std::max(greatest, 0.0F) - histogram.start) / double(bins);
    histogram.counts.resize(bins);
    for (const float value : values)
        ++histogram.counts[std::min(bins - 1, std::size_t((value - histogram.start) / histogram.binWidth))];
    return histogram;
}

} // namespace sparselens
