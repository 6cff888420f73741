#include "core/data/lexicon.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace sparselens {

Lexicon::Lexicon(std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words)
        append(word);
}

std::size_t Lexicon::getSlot(std::string_view word) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = std::hash<std::string_view>{}(word)&mask;
    while (slots_[slot] != 0 && (*this)[slots_[slot] - 1] != word)
        slot = (slot + 1) & mask;
    return slot;
}

void Lexicon::reserve(std::size_t rows) {
    strings_.reserve(rows);
    if (2 * rows <= slots_.size())
        return;
    for (const std::uint32_t entry : std::exchange(slots_, std::vector<std::uint32_t>(std::bit_ceil(2 * rows)))) {
        if (entry != 0)
            slots_[getSlot((*this)[entry - 1])] = entry;
    }
}

Lexicon Lexicon::selectRows(std::span<const std::size_t> rows) const {
    Lexicon kept;
    kept.reserve(rows.size());
    for (const std::size_t row : rows)
        kept.append((*this)[row]);
    return kept;
}

std::size_t Lexicon::append(std::string_view word) {
    if (2 * distinct_ >= slots_.size())
        reserve(2 * distinct_);
    std::uint32_t& entry = slots_[getSlot(word)];
    strings_.append(word);
    if (entry == 0) {
        entry = std::uint32_t(size());
        ++distinct_;
    }
    return entry - 1;
}

std::size_t Lexicon::findOrAppend(std::string_view word) {
    const auto known = findExactly(word);
    return known ? *known : append(word);
}

std::optional<std::string_view> Lexicon::findFirstDuplicate() const {
    for (std::size_t row = 0; hasRepeats(); ++row) {
        if (findExactly((*this)[row]) != row)
            return (*this)[row];
    }
    return std::nullopt;
}

std::optional<std::size_t> Lexicon::findExactly(std::string_view word) const {
    const std::uint32_t entry = slots_[getSlot(word)];
    return entry == 0 ? std::nullopt : std::optional<std::size_t>(entry - 1);
}

std::optional<std::size_t> Lexicon::find(std::string_view word) const {
    const auto row = findExactly(word);
    return row ? row : findExactly(toLowerCase(word));
}

ListedRows Lexicon::getRows(const Lexicon& list) const {
    ListedRows found;
    std::vector<char> isListed(size());
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (const auto row = find(list[i]))
            isListed[*row] = 1;
        else
            found.missing.append(list[i]);
    }
    for (std::size_t row = 0; row < size(); ++row) {
        if (isListed[hasRepeats() ? *findExactly((*this)[row]) : row])
            found.rows.push_back(row);
    }
    return found;
}

std::string Lexicon::formatSample() const {
    constexpr std::size_t maxSampleBytes = 60;
    std::string text;
    for (std::size_t row = 0; row < std::min<std::size_t>(size(), 4); ++row)
        text += (row == 0 ? "\"" : ", \"") +
                sanitizeForDisplay((*this)[row].substr(0, maxSampleBytes), DisplayTarget::TerminalLine) +
                ((*this)[row].size() > maxSampleBytes ? "...\"" : "\"");
    return text;
}

bool areRowNumbers(const Lexicon& labels) {
    for (std::size_t row = 0; row < labels.size(); ++row) {
        if (labels[row] != std::to_string(row + 1))
            return false;
    }
    return true;
}

void checkUniqueWords(const Lexicon& words, const std::string& name) {
    if (const auto word = words.findFirstDuplicate()) {
        throw Error(name, "it has several rows for one word, such as \"" + sanitizeUtf8(*word) +
                              "\"; pool them first, to their mean or maximum");
    }
}

} // namespace sparselens
