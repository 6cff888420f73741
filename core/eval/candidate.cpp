#include "core/eval/candidate.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace sparselens {

namespace {

/// The few texts that occur twice are represented by their mean. If many labels have several
/// different vectors, such as a word's images, the choice of pooling decides the result.
void checkRepeatsAreIncidental(const Embedding& vectors, const std::string& name) {
    const Lexicon& labels = vectors.words();
    std::vector<float> first(vectors.getDimensionCount());
    std::vector<float> repeat(first.size());
    std::size_t differingCount = 0;
    for (std::size_t row = 0; labels.hasRepeats() && row < labels.size(); ++row) {
        if (const std::size_t firstRow = *labels.findExactly(labels[row]); firstRow != row) {
            vectors.copyRow(firstRow, first);
            vectors.copyRow(row, repeat);
            differingCount += first != repeat ? 1 : 0;
        }
    }
    if (3 * differingCount >= labels.size() && differingCount > 0)
        checkUniqueWords(labels, name);
}

} // namespace

std::vector<std::size_t> findCoveredIndices(std::span<const Candidate> candidates, const Lexicon& words) {
    for (const Candidate& candidate : candidates)
        checkRepeatsAreIncidental(*candidate.vectors, candidate.name);
    std::vector<std::size_t> covered;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (std::ranges::all_of(candidates,
                                [&](const Candidate& c) { return c.vectors->words().find(words[i]).has_value(); }))
            covered.push_back(i);
    }
    return covered;
}

void checkCoverage(std::size_t covered, std::size_t needed, std::string_view noun, const std::string& dataName,
                   const Lexicon& words, std::span<const Candidate> candidates) {
    if (covered >= needed)
        return;
    std::string message = fmt::format("{} can be scored, and at least {} are needed. Its words are like {}",
                                      formatCount(covered, noun), needed, words.formatSample());
    for (const Candidate& candidate : candidates) {
        message +=
            fmt::format("; {} has {} of them, and words like {}", candidate.name,
                        findCoveredIndices({&candidate, 1}, words).size(), candidate.vectors->words().formatSample());
    }
    throw Error(dataName, message + ". Check the language and spelling, or leave out the model that covers least");
}

DoubleMatrix selectNormalizedVectors(const Candidate& candidate, const Lexicon& words,
                                     std::span<const std::size_t> positions) {
    const Embedding& vectors = *candidate.vectors;
    const Normalizer normalizer = Normalizer::learn(candidate.normalization, vectors);
    std::map<std::size_t, std::vector<std::size_t>> repeatedRows; // By a label's first row.
    for (std::size_t row = 0; vectors.words().hasRepeats() && row < vectors.getRowCount(); ++row) {
        if (const std::size_t first = *vectors.words().findExactly(vectors.words()[row]); first != row)
            repeatedRows.try_emplace(first, 1, first).first->second.push_back(row);
    }
    DoubleMatrix rows{positions.size(), vectors.getDimensionCount()};
    std::vector<float> row(vectors.getDimensionCount());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const std::size_t first = vectors.words().find(words[positions[i]]).value();
        const auto repeats = repeatedRows.find(first);
        const std::span<const std::size_t> own = repeats == repeatedRows.end() ? std::span(&first, 1) : repeats->second;
        for (const std::size_t source : own) {
            vectors.copyRow(source, row);
            normalizer.apply(row);
            for (std::size_t j = 0; j < row.size(); ++j)
                rows(i, j) += row[j] / double(own.size());
        }
    }
    return rows;
}

} // namespace sparselens
