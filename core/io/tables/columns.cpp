#include "core/io/tables/columns.h"

#include "core/base/text.h"
#include "core/io/tables/list_cell.h"
#include "core/io/tables/number.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace sparselens {
namespace {

bool isDigit(char byte) {
    return byte >= '0' && byte <= '9';
}

/// For example "1.234,5", "12%" or a spreadsheet's "#REF!".
bool isMalformedNumber(std::string_view cell) {
    if (cell.starts_with('#'))
        return cell.ends_with('!') || cell.ends_with('?') || cell.starts_with("###");
    return std::ranges::any_of(cell, isDigit) && cell.find_first_not_of("0123456789+-.,'%") == cell.npos;
}

bool holdsPictureBytes(std::string_view cell) {
    return !detectPictureType(cell).empty() || cell.starts_with(pictureUriPrefix);
}

template <class Key>
std::pair<Key, std::size_t> findMostFrequent(const std::map<Key, std::size_t>& counts) {
    return *std::ranges::max_element(counts, {},
                                     [](const auto& entry) { return std::pair(entry.second, entry.first); });
}

} // namespace

TableColumn profileColumn(std::string name, std::span<const TableRow> rows, std::size_t column, bool isDeclaredText) {
    name = sanitizeUtf8(name);
    TableColumn profile{
        .name = std::move(name), .isDeclaredText = isDeclaredText, .isInteger = true, .isConsecutive = true};
    std::map<ColumnType, std::size_t> typeCounts;
    std::map<std::size_t, std::size_t> widthCounts;
    std::unordered_set<std::string_view> distinct;
    std::optional<std::size_t> previous;
    for (const TableRow& row : rows) {
        const std::string_view cell = row.getCell(column);
        const std::optional<std::size_t> integer = parseCount(cell);
        profile.isConsecutive &= integer && (!previous || *integer == *previous + 1);
        previous = integer;
        if (cell.empty())
            continue;
        if (profile.filledCount++ == 0)
            profile.example = cell.substr(0, 200);
        distinct.insert(cell);
        profile.isInteger &= integer.has_value();
        if (isMissingValue(cell))
            continue;
        const bool hasBytes = holdsPictureBytes(cell);
        profile.hasPictureBytes |= hasBytes;
        const std::size_t width = hasBytes ? 0 : countListValues(cell);
        widthCounts[width] += width > 0 ? 1 : 0;
        ++typeCounts[hasBytes || isPicturePath(cell)                                  ? ColumnType::Picture
                     : width > 0                                                      ? ColumnType::Vector
                     : isDate(cell)                                                   ? ColumnType::Date
                     : !isDeclaredText && (isNumber(cell) || isMalformedNumber(cell)) ? ColumnType::Number
                                                                                      : ColumnType::Text];
    }
    profile.distinctCount = distinct.size();
    if (!typeCounts.empty())
        profile.type = findMostFrequent(typeCounts).first;
    profile.hasOnlyMissingValues = typeCounts.empty() && !isDeclaredText;
    if (profile.type == ColumnType::Vector) {
        const auto [width, count] = findMostFrequent(widthCounts);
        profile.width = 2 * count >= typeCounts[ColumnType::Vector] ? width : 0;
    }
    return profile;
}

std::vector<TableColumn> profileColumns(const TableRow& header, std::span<const TableRow> rows) {
    std::vector<TableColumn> columns;
    for (std::size_t column = 0, count = std::max(header.cells.size(), findCommonWidth(rows)); column < count; ++column)
        columns.push_back(profileColumn(std::string(header.getCell(column)), rows, column));
    return columns;
}

std::size_t findCommonWidth(std::span<const TableRow> rows) {
    std::map<std::size_t, std::size_t> rowCounts{{0, 0}};
    for (const TableRow& row : rows)
        ++rowCounts[row.cells.size()];
    return findMostFrequent(rowCounts).first;
}

bool isMissingValue(std::string_view cell) {
    constexpr std::array<std::string_view, 5> spellings{"", "na", "n/a", "nan", "#n/a"};
    return cell.empty() ||
           (cell.size() <= 4 && !isDigit(cell[0]) && std::ranges::contains(spellings, toLowerCase(cell)));
}

bool isDate(std::string_view cell) {
    const auto matches = [](std::string_view text, std::string_view pattern) {
        return std::ranges::equal(text.substr(0, pattern.size()), pattern, [](char byte, char expected) {
            return expected == '0' ? isDigit(byte) : byte == expected;
        });
    };
    return matches(cell, "0000-00-00") &&
           (cell.size() == 10 || ((cell[10] == 'T' || cell[10] == ' ') && matches(cell.substr(11), "00:00") &&
                                  cell.find_first_not_of("0123456789:.+-Z", 11) == cell.npos));
}

bool isPicturePath(std::string_view cell) {
    constexpr std::array<std::string_view, 8> extensions{".png", ".jpg",  ".jpeg", ".gif",
                                                         ".bmp", ".webp", ".tif",  ".tiff"};
    const std::size_t dot = cell.rfind('.');
    return dot != cell.npos && dot > 0 && cell.size() - dot >= 4 && cell.size() - dot <= 5 &&
           std::ranges::contains(extensions, toLowerCase(cell.substr(dot))) && !cell.contains("://");
}

std::string_view detectPictureType(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG"))
        return "image/png";
    if (bytes.starts_with("\xff\xd8\xff"))
        return "image/jpeg";
    // The other signatures are letters, with which a text can start.
    if (!bytes.substr(0, 32).contains('\0'))
        return {};
    return bytes.starts_with("GIF8")                                           ? "image/gif"
           : bytes.starts_with("RIFF") && bytes.substr(4, 8).ends_with("WEBP") ? "image/webp"
           : bytes.starts_with("BM")                                           ? "image/bmp"
                                                                               : "";
}

} // namespace sparselens
