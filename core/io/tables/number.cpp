#include "core/io/tables/number.h"

#include "core/io/tables/fields.h"

#include <fast_float/fast_float.h>

#include <charconv>

namespace sparselens {
namespace {

template <class Real>
std::optional<Real> parseReal(std::string_view cell, char decimalMark) {
    cell = trimSpaces(cell);
    if (isQuoted(cell))
        cell = trimSpaces(cell.substr(1, cell.size() - 2));
    const bool negated = cell.starts_with("\u2212");
    if (negated || cell.starts_with('+')) {
        cell.remove_prefix(negated ? 3 : 1);
        if (cell.starts_with('-'))
            return std::nullopt;
    }
    Real value = 0;
    const char* end = cell.data() + cell.size();
    const fast_float::parse_options options(fast_float::chars_format::general, decimalMark);
    const auto [stop, error] = fast_float::from_chars_advanced(cell.data(), end, value, options);
    if (error == std::errc::invalid_argument || stop != end)
        return std::nullopt;
    return negated ? -value : value;
}

} // namespace

std::optional<double> parseNumber(std::string_view cell, char decimalMark) {
    return parseReal<double>(cell, decimalMark);
}

std::optional<float> parseFloat(std::string_view cell, char decimalMark) {
    return parseReal<float>(cell, decimalMark);
}

bool isNumber(std::string_view cell) {
    return parseNumber(cell) || parseNumber(cell, ',');
}

bool isGroupedInteger(std::string_view cell, char separator) {
    cell.remove_prefix(cell.starts_with('-') ? 1 : 0);
    if (cell.size() < 5 || cell.size() % 4 == 0 || cell.starts_with('0'))
        return false;
    for (std::size_t i = 0; i < cell.size(); ++i) {
        if ((cell.size() - i) % 4 == 0 ? cell[i] != separator : cell[i] < '0' || cell[i] > '9')
            return false;
    }
    return true;
}

void DecimalMarkDetector::add(std::string_view cell) {
    const std::size_t position = cell.find_last_of(".,");
    if (position == cell.npos)
        return;
    const char mark = cell[position];
    const bool isGrouped = isGroupedInteger(cell, mark);
    if (!isGrouped && !parseNumber(cell, mark))
        return;
    const std::size_t index = mark == ',' ? 1 : 0;
    ++counts_[index];
    if (isGrouped && groupedCounts_[index]++ == 0)
        examples_[index] = cell;
}

std::string DecimalMarkDetector::findAmbiguousCell() const {
    const std::size_t index = getMark() == ',' ? 1 : 0;
    return counts_[index] == groupedCounts_[index] ? examples_[index] : "";
}

std::optional<std::size_t> parseCount(std::string_view cell) {
    std::size_t count = SIZE_MAX;
    const char* end = cell.data() + cell.size();
    if (cell.empty() || std::from_chars(cell.data(), end, count).ptr != end)
        return std::nullopt;
    return count;
}

} // namespace sparselens
