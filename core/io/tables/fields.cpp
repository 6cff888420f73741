#include "core/io/tables/fields.h"

#include <algorithm>
#include <optional>

namespace sparselens {
namespace {

void splitAtBlanks(std::string_view line, Fields& fields) {
    for (const auto* at = line.begin(); (at = std::find_if_not(at, line.end(), isBlank)) != line.end();) {
        const auto* end = std::find_if(at, line.end(), isBlank);
        fields.emplace_back(at, end);
        at = end;
    }
}

/// The offset of the quote that can close the one at `open`. Unset if there is none.
std::optional<std::size_t> findClosingQuote(std::string_view text, std::size_t open) {
    std::size_t close = text.find('"', open + 1);
    while (close != text.npos && text.substr(close + 1).starts_with('"'))
        close = text.find('"', close + 2);
    return close == text.npos ? std::nullopt : std::optional(close);
}

/// The offset at which a field ends if the quote at `close` is its last character but for blanks.
std::optional<std::size_t> findFieldEnd(std::string_view text, std::size_t close, std::string_view separators) {
    const std::size_t end = std::min(text.find_first_not_of(" \r", close + 1), text.size());
    return end == text.size() || text[end] == '\n' || separators.contains(text[end]) ? std::optional(end)
                                                                                     : std::nullopt;
}

/// Whether the quote at `open` is itself a word, followed by its values.
bool isQuoteWord(std::string_view text, std::size_t open, std::string_view separators) {
    const std::string_view rest = text.substr(open + 1, 4);
    return rest.size() == 4 && separators.contains(rest[0]) && std::string_view("-0123456789").contains(rest[1]) &&
           !text.substr(open + 1, text.find('\n', open) - open - 1).contains('"');
}

void takeFields(std::string_view& text, char separator, Fields& fields) {
    for (bool more = true; more;) {
        const std::size_t length = getFieldLength(text, separator);
        fields.push_back(trimSpaces(text.substr(0, length)));
        more = length < text.size() && text[length] == separator;
        text.remove_prefix(std::min(length + 1, text.size()));
    }
    while (!fields.empty() && (fields.back().empty() || fields.back() == "\"\""))
        fields.pop_back();
}

} // namespace

std::size_t getFieldLength(std::string_view text, char separator) {
    const std::string_view separators(&separator, 1);
    if (const std::size_t open = text.find_first_not_of(' ');
        open != text.npos && text[open] == '"' && !isQuoteWord(text, open, separators)) {
        const auto close = findClosingQuote(text, open);
        if (const auto end = close ? findFieldEnd(text, *close, separators) : std::nullopt)
            return *end;
    }
    // Most fields are too short for memchr() to pay.
    constexpr std::size_t shortLength = 32;
    for (std::size_t end = 0; end < std::min(text.size(), shortLength); ++end) {
        if (text[end] == separator || text[end] == '\n')
            return end;
    }
    text = text.substr(0, text.find('\n'));
    return std::min(text.find(separator), text.size());
}

std::size_t findLastRecordEnd(std::string_view text, std::string_view separators) {
    text = text.substr(0, text.rfind('\n') + 1);
    std::size_t recordEnd = 0;
    for (std::size_t unquoted = 0; !separators.empty();) {
        const std::size_t open = text.find('"', unquoted);
        if (open == text.npos)
            break;
        if (const std::size_t newline = text.substr(unquoted, open - unquoted).rfind('\n'); newline != text.npos)
            recordEnd = unquoted + newline + 1;
        unquoted = open + 1;
        const std::size_t previous = text.substr(0, open).find_last_not_of(' ');
        const bool startsField = previous == text.npos || text[previous] == '\n' || separators.contains(text[previous]);
        if (!startsField || isQuoteWord(text, open, separators))
            continue;
        const auto close = findClosingQuote(text, open);
        if (!close)
            return recordEnd;
        if (findFieldEnd(text, *close, separators))
            unquoted = *close + 1;
    }
    return text.size();
}

std::string_view trimSpaces(std::string_view text) {
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

bool isQuoted(std::string_view field) {
    return field.size() >= 2 && field.front() == '"' && field.back() == '"';
}

char getCharacter(Delimiter delimiter) {
    return std::array{' ', ' ', '\t', ',', ';'}.at(std::size_t(delimiter));
}

std::string_view takeLine(std::string_view& text) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    while (line.ends_with('\r'))
        line.remove_suffix(1);
    return line;
}

std::size_t takeRecord(std::string_view& text, Delimiter delimiter, Fields& fields, bool hasMultilineTabs) {
    fields.clear();
    if (delimiter == Delimiter::Comma || delimiter == Delimiter::Semicolon ||
        (delimiter == Delimiter::Tab && hasMultilineTabs)) {
        const std::string_view before = text;
        takeFields(text, getCharacter(delimiter), fields);
        const std::string_view record = before.substr(0, before.size() - text.size());
        return std::ranges::count(record, '\n') + (record.ends_with('\n') ? 0 : 1);
    }
    std::string_view line = takeLine(text);
    if (delimiter == Delimiter::Tab)
        takeFields(line, '\t', fields);
    else
        splitAtBlanks(line, fields);
    return 1;
}

std::string unquoteField(std::string_view field) {
    if (!isQuoted(field))
        return std::string(field);
    std::string text;
    for (std::size_t i = 1; i + 1 < field.size(); ++i) {
        text += field[i];
        // A quote inside that is not doubled shows that the field was never quoted.
        if (field[i] == '"' && (field[i + 1] != '"' || i + 2 == field.size()))
            return std::string(field);
        i += field[i] == '"';
    }
    return text;
}

} // namespace sparselens
