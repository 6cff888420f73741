#pragma once

#include "core/io/tables/fields.h"

#include <span>

namespace sparselens {

struct SampleRecord {
    std::size_t line = 0;
    std::size_t offset = 0; ///< Of its first byte.
    Fields fields;
    std::size_t numbers = 0; ///< In its fields, counting each value of a list.

    /// Empty past the record's end.
    [[nodiscard]] std::string_view getField(std::size_t column) const {
        return column < fields.size() ? fields[column] : "";
    }
};

using SampleRecords = std::span<const SampleRecord>;

/// The first records of a text that are not blank.
struct TextSample {
    Delimiter delimiter = Delimiter::Space;
    std::vector<SampleRecord> records;
    std::size_t end = 0; ///< The offset after the last.
};

/// For Detect, the delimiter is the one that yields the most numbers.
TextSample sampleText(std::string_view text, Delimiter delimiter, std::size_t skipLines);

/// The most frequent number of fields among records with numbers; of equally common ones, the first.
std::size_t findModalFieldCount(SampleRecords records);
/// The same for space-separated records, where all fields before a row's numbers form its word.
std::size_t findModalSpacedFieldCount(SampleRecords records);
/// Whether most records are non-numeric in this column.
bool isTextColumn(SampleRecords records, std::size_t column);
/// 1 for a number, the length of a list of numbers, or else 0.
std::size_t countFieldNumbers(std::string_view field);

/// A number with a decimal mark or an exponent.
bool isFractional(std::string_view field);

} // namespace sparselens
