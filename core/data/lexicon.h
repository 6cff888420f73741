#pragma once

#include "core/base/string_list.h"

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sparselens {

struct ListedRows;

/// The labels of a matrix's rows, with look-up. Words are bytes: they need not be valid UTF-8.
/// A label may repeat, as for several images of one word; look-up then finds its first row.
class Lexicon {
public:
    Lexicon() = default;
    Lexicon(std::initializer_list<std::string_view> words);

    /// Adds a row. Returns the word's first row, which is the new one unless the word is a repeat.
    std::size_t append(std::string_view word);
    /// The word's first row, which is added if it has none.
    std::size_t findOrAppend(std::string_view word);
    /// Reserves capacity for this total number of rows.
    void reserve(std::size_t rows);
    /// The given rows in the given order.
    [[nodiscard]] Lexicon selectRows(std::span<const std::size_t> rows) const;

    [[nodiscard]] std::size_t size() const { return strings_.size(); }
    [[nodiscard]] const StringList& getStrings() const { return strings_; }
    [[nodiscard]] bool hasRepeats() const { return distinct_ != size(); }
    /// The first word that has several rows.
    [[nodiscard]] std::optional<std::string_view> findFirstDuplicate() const;
    std::string_view operator[](std::size_t row) const { return strings_[row]; }

    [[nodiscard]] std::optional<std::size_t> findExactly(std::string_view word) const;
    /// The standard look-up rule: exact match, then lower case.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view word) const;
    /// Looks up each word of a list.
    [[nodiscard]] ListedRows getRows(const Lexicon& list) const;

    /// The first few words, quoted, for messages.
    [[nodiscard]] std::string formatSample() const;

    bool operator==(const Lexicon& other) const { return strings_ == other.strings_; }

private:
    [[nodiscard]] std::size_t getSlot(std::string_view word) const;

    // One buffer and an open-addressed table of rows take a quarter of the memory of strings in a node map.
    StringList strings_;
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(16); ///< Row + 1, or 0 for an empty slot.
    std::size_t distinct_ = 0;
};

struct ListedRows {
    std::vector<std::size_t> rows; ///< Ascending, with every row of a label that repeats.
    Lexicon missing;
};

/// Whether the labels are "1", "2" and so on, as for a matrix without labels.
bool areRowNumbers(const Lexicon& labels);

/// Precondition for look-up by word. Throws Error that cites `name` and suggests pooling if a word has several rows.
void checkUniqueWords(const Lexicon& words, const std::string& name);

} // namespace sparselens
