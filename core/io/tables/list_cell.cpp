#include "core/io/tables/list_cell.h"

#include "core/io/members.h"
#include "core/io/tables/fast_number.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/number.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

bool isListSeparator(char byte) {
    return byte == ' ' || byte == ',' || byte == '\n' || byte == '\r' || byte == '[' || byte == ']' || byte == ')';
}

/// The part of the cell between its outer brackets, or all of it if it has none.
std::string_view removeBrackets(std::string_view cell) {
    for (const std::string_view start : {"[", "array([", "np.array([", "tensor([", "{", "(", "c("}) {
        if (!cell.starts_with(start))
            continue;
        const std::size_t end = cell.rfind(start.back() == '[' ? ']' : start.back() == '{' ? '}' : ')');
        if (end != cell.npos && (end + 1 == cell.size() || start.size() > 2))
            return cell.substr(start.size(), end - start.size());
    }
    return cell;
}

} // namespace

std::optional<std::string> parseListCell(std::string_view cell, std::vector<float>& values) {
    const std::string_view list = removeBrackets(cell);
    if (list.size() == cell.size() && cell.starts_with('['))
        return "its list of values has no closing bracket; a spreadsheet truncates cells at 32,767 characters";
    const std::size_t firstIndex = values.size();
    const char* const end = list.data() + list.size();
    for (const char* at = list.data(); at < end;) {
        if (isListSeparator(*at)) {
            if (at[0] == ',' && at[1] == ',')
                return fmt::format("value {} is empty", values.size() - firstIndex + 1);
            ++at;
            continue;
        }
        float value = 0;
        if (const char* stop = takeFloat(at, end, '.', value); stop && (stop >= end || isListSeparator(*stop))) {
            values.push_back(value);
            at = stop;
            continue;
        }
        const std::string_view token(at, std::find_if(at, end, isListSeparator));
        if (token.starts_with("np.float") && token.contains('(')) {
            at += token.find('(') + 1; // NumPy 2 prints a scalar as np.float32(0.1).
        } else if (const std::optional<float> number = parseFloat(token)) {
            values.push_back(*number);
            at += token.size();
        } else if (token == "..." || token == "\u2026") {
            return "its vector was shortened with \"...\" when NumPy or pandas printed it, so most values are lost; "
                   "save the table again with the vectors as lists (tolist()), or as Parquet";
        } else {
            return fmt::format("value {} is {}, not a number", values.size() - firstIndex + 1, quote(token));
        }
    }
    return std::nullopt;
}

std::size_t countListValues(std::string_view cell) {
    const bool hasBrackets = removeBrackets(cell).size() != cell.size() || cell.starts_with('[');
    if (!hasBrackets && (cell.find_first_of(", ") == cell.npos || isNumber(cell) || isGroupedInteger(cell, ',') ||
                         isGroupedInteger(cell, ' ')))
        return 0;
    // A closing bracket and the padding are appended, so that a truncated list is counted too.
    const bool isTruncated = cell.starts_with('[') && !cell.contains(']');
    const std::string padded = std::string(cell) + ']' + std::string(floatParserPadding, ' ');
    std::vector<float> values;
    const auto error = parseListCell(std::string_view(padded).substr(0, cell.size() + (isTruncated ? 1 : 0)), values);
    if (hasBrackets)
        return error && values.size() < 2 ? 0 : values.size();
    // "1,234.5" is one number with a thousands separator.
    return error || values.size() < 2 || isGroupedInteger(cell.substr(0, cell.find('.')), ',') ? 0 : values.size();
}

} // namespace sparselens
