#include "core/data/alignment.h"

#include "core/base/error.h"
#include "core/base/index_lists.h"
#include "core/base/text.h"

#include <algorithm>

namespace sparselens {

namespace {

bool canHaveUpperCase(std::string_view word) {
    return std::ranges::any_of(word, [](unsigned char byte) { return (byte >= 'A' && byte <= 'Z') || byte > 127; });
}

/// A word with its row in each lexicon, which are at `firstRowIndex` in a list for all words.
struct WordMatch {
    std::string_view word;
    std::size_t firstRowIndex;
};

/// The lower-case words that a capitalised word represents, because no lexicon has both forms.
Lexicon findCoveredWords(std::span<const Lexicon* const> lexicons, std::span<const WordMatch> matches) {
    Lexicon covered;
    for (const WordMatch& match : matches) {
        if (!canHaveUpperCase(match.word))
            continue;
        const std::string lower = toLowerCase(match.word);
        const auto hasBoth = [&](const Lexicon* words) {
            return words->findExactly(match.word) && words->findExactly(lower);
        };
        if (std::ranges::none_of(lexicons, hasBoth))
            covered.findOrAppend(lower);
    }
    return covered;
}

} // namespace

bool areLexiconsEqual(std::span<const Lexicon* const> lexicons) {
    return std::ranges::all_of(lexicons, [&](const Lexicon* words) { return *words == *lexicons.front(); });
}

Alignment alignLexicons(std::span<const Lexicon* const> lexicons, std::span<const std::string> names,
                        Coverage coverage) {
    const std::size_t lexiconCount = lexicons.size();
    if (areLexiconsEqual(lexicons))
        return {*lexicons.front(), std::vector(lexiconCount, makeIndexRange(lexicons.front()->size()))};
    std::vector<WordMatch> matches;
    std::vector<std::uint32_t> rows;
    std::vector<std::vector<bool>> isVisited;
    for (const Lexicon* words : lexicons)
        isVisited.emplace_back(words->size());

    bool anyShared = lexiconCount == 1;
    std::vector<std::uint32_t> found(lexiconCount);
    for (std::size_t origin = 0; origin < lexiconCount; ++origin) {
        for (std::size_t row = 0; row < lexicons[origin]->size(); ++row) {
            const std::string_view word = (*lexicons[origin])[row];
            // The first lexicon can have a shared word that it has not visited only in lower case.
            if (isVisited[origin][row] || (coverage == Coverage::Shared && origin > 0 && !canHaveUpperCase(word)))
                continue;
            for (std::size_t k = 0; k < lexiconCount; ++k) {
                // Files often have the same word order, and checking the same row is faster than a look-up.
                const Lexicon& words = *lexicons[k];
                const bool isSameRow = !words.hasRepeats() && row < words.size() && words[row] == word;
                found[k] = std::uint32_t(isSameRow ? row : words.find(word).value_or(Alignment::absent));
                if (found[k] != Alignment::absent && words[found[k]] == word)
                    isVisited[k][found[k]] = true;
            }
            const std::size_t presentCount = lexiconCount - std::size_t(std::ranges::count(found, Alignment::absent));
            const bool isRepeat = found[origin] != row;
            if (isRepeat || (coverage == Coverage::Shared && presentCount < lexiconCount))
                continue;
            anyShared |= presentCount > 1;
            matches.push_back({word, rows.size()});
            rows.append_range(found);
        }
    }
    if (!anyShared) {
        std::string samples;
        for (std::size_t k = 0; k < lexicons.size(); ++k)
            samples += "\n  " + names[k] + ": " + lexicons[k]->formatSample();
        throw Error("these have no word in common:" + samples);
    }
    if (coverage == Coverage::Union) {
        const Lexicon covered = findCoveredWords(lexicons, matches);
        std::erase_if(matches, [&](const WordMatch& match) { return covered.findExactly(match.word).has_value(); });
    }
    // By row in the first lexicon, then in the second. An absent row sorts last.
    const auto precedes = [&](const WordMatch& first, const WordMatch& second) {
        return std::ranges::lexicographical_compare(std::span(rows).subspan(first.firstRowIndex, lexiconCount),
                                                    std::span(rows).subspan(second.firstRowIndex, lexiconCount));
    };
    if (!std::ranges::is_sorted(matches, precedes))
        std::ranges::sort(matches, precedes);

    Alignment alignment{{}, std::vector<std::vector<std::uint32_t>>(lexiconCount)};
    alignment.words.reserve(matches.size());
    for (const WordMatch& match : matches) {
        alignment.words.append(match.word);
        for (std::size_t k = 0; k < lexiconCount; ++k)
            alignment.rows[k].push_back(rows[match.firstRowIndex + k]);
    }
    return alignment;
}

} // namespace sparselens
