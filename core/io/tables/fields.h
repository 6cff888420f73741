#pragma once

#include "core/io/read_options.h"

#include <vector>

namespace sparselens {

using Fields = std::vector<std::string_view>;

inline bool isBlank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}
/// Without ASCII blanks at either end. Other white space can be a word.
std::string_view trimSpaces(std::string_view text);
bool isQuoted(std::string_view field);
char getCharacter(Delimiter delimiter);

/// Consumes a line, including its terminator, from the front of `text`.
std::string_view takeLine(std::string_view& text);

/// Consumes a record from the front of `text` and lists its fields, trimmed but still in their quotes, without the
/// empty ones at the end. Space means any run of blanks and disables quoting. A quoted field may span lines, but
/// between tabs only if `hasMultilineTabs`. A quote that is not closed at the end of a field is an ordinary character.
/// Returns the number of lines consumed.
std::size_t takeRecord(std::string_view& text, Delimiter delimiter, Fields& fields, bool hasMultilineTabs = false);

/// The length of the first field of `text`.
std::size_t getFieldLength(std::string_view text, char separator);

/// The offset after the last line feed of `text` that is certainly outside quoted fields, or 0. `text` starts with a
/// record. Any of `separators` separates fields; with none, quotes are ordinary characters.
std::size_t findLastRecordEnd(std::string_view text, std::string_view separators);

/// A field without its quotes.
std::string unquoteField(std::string_view field);

} // namespace sparselens
