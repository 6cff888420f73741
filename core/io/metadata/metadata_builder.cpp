#include "core/io/metadata/metadata_builder.h"

#include "core/base/base64.h"
#include "core/io/bytes/input_stream.h"
#include "core/io/tables/number.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <ranges>
#include <unordered_set>

namespace sparselens {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxCategoryCount = 10'000;
constexpr std::size_t maxMeanCategoryBytes = 40;

template <class Predicate>
bool holdsForAllFilled(const StringList& cells, Predicate predicate) {
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (!cells[row].empty() && !predicate(cells[row]) && !isMissingValue(cells[row]))
            return false;
    }
    return !cells.getBytes().empty();
}

/// Unset if a cell is not a number, or is an identifier that a double would change, like "007".
std::optional<std::vector<double>> parseNumbers(const StringList& cells, char decimalMark) {
    std::vector<double> numbers;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        const std::string_view cell = cells[row];
        const std::optional<double> number = isMissingValue(cell) ? NAN : parseNumber(cell, decimalMark);
        if (!number ||
            (cell.size() > 1 && (cell[0] == '0' || std::abs(*number) >= 0x1p53) && parseCount(cell.substr(1))))
            return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

bool isCategorical(const StringList& cells) {
    std::unordered_set<std::string_view> distinct;
    std::size_t filledCount = 0;
    std::size_t distinctBytes = 0;
    for (std::size_t row = 0; row < cells.size() && distinct.size() <= maxCategoryCount; ++row) {
        filledCount += cells[row].empty() ? 0 : 1;
        if (!cells[row].empty() && distinct.insert(cells[row]).second)
            distinctBytes += cells[row].size();
    }
    return !distinct.empty() && distinct.size() <= maxCategoryCount && 2 * distinct.size() <= filledCount &&
           distinctBytes <= maxMeanCategoryBytes * distinct.size();
}

/// Paths are relative to the table, unless the first picture exists only relative to the current directory.
StringList resolvePaths(const StringList& cells, fs::path directory) {
    StringList paths;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        const fs::path path(cells[row]);
        std::error_code ignored;
        if (paths.getBytes().empty() && !path.empty() && !fs::exists(directory / path, ignored) &&
            fs::exists(path, ignored))
            directory.clear();
        paths.append(isMissingValue(cells[row]) ? "" : fs::absolute(directory / path).lexically_normal().native());
    }
    return paths;
}

/// The bytes of a data URI or of an image file's path, or the cell itself if it is bytes.
std::string decodePicture(std::string_view cell, const fs::path& directory) {
    if (cell.starts_with("data:"))
        return decodeBase64(cell.substr(cell.find(',') + 1)).value_or("");
    if (std::error_code ignored; isPicturePath(cell))
        return fs::is_regular_file(directory / cell, ignored) ? InputStream::fromFile(directory / cell).readAll() : "";
    return std::string(cell);
}

bool countsRows(const StringList& cells, std::span<const std::size_t> sourceRows) {
    const auto countsFrom = [&](std::size_t start) {
        return std::ranges::all_of(std::views::iota(0UZ, cells.size()), [&](std::size_t row) {
            return parseCount(cells[row]) == start + (sourceRows.empty() ? row : sourceRows[row]);
        });
    };
    return countsFrom(0) || countsFrom(1);
}

} // namespace

MetadataBuilder::MetadataBuilder(const TableSource& table, const std::vector<std::size_t>& columns, fs::path directory)
    : tableColumnCount_(columns.size()), directory_(std::move(directory)), decimalMark_(table.decimalMark) {
    for (const std::size_t index : columns) {
        Column& column = columns_.emplace_back(table.columns[index]);
        if (column.profile.hasPictureBytes)
            column.pictures.emplace();
        if (column.profile.isUnnamed())
            column.profile.name = index == 0 ? "" : fmt::format("column {}", index + 1);
    }
}

void MetadataBuilder::appendRow(const RowBlock& block, std::size_t row, std::size_t firstCell) {
    for (std::size_t i = 0; i < tableColumnCount_; ++i) {
        if (Column& column = columns_[i]; column.pictures)
            column.pictures->append(decodePicture(block.cells[firstCell + i], directory_));
        else
            column.cells.append(block.cells[firstCell + i]);
    }
    for (const RowBlock::ExtraCell& cell :
         std::ranges::equal_range(block.extraCells, row, {}, &RowBlock::ExtraCell::row)) {
        const auto [entry, isNew] = extraColumns_.try_emplace(cell.column, columns_.size());
        if (isNew)
            columns_.push_back({{.name = cell.column}});
        StringList& cells = columns_[entry->second].cells;
        while (cells.size() <= rowCount_)
            cells.append(cells.size() == rowCount_ ? cell.text : "");
    }
    ++rowCount_;
}

MetadataColumn MetadataBuilder::makeColumn(Column& column) const {
    std::string name = column.profile.name.empty() ? "index" : column.profile.name;
    if (column.pictures)
        return {std::move(name), std::move(*column.pictures)};
    while (column.cells.size() < rowCount_)
        column.cells.append({});
    if (column.type ? column.type == ColumnType::Number
                    : !column.profile.isDeclaredText && !column.cells.getBytes().empty()) {
        if (auto numbers = parseNumbers(column.cells, decimalMark_))
            return {std::move(name), std::move(*numbers)};
        column.type.reset();
    }
    const ColumnType type = column.type                                      ? *column.type
                            : holdsForAllFilled(column.cells, isPicturePath) ? ColumnType::Picture
                            : holdsForAllFilled(column.cells, isDate)        ? ColumnType::Date
                            : column.profile.type == ColumnType::Category || isCategorical(column.cells)
                                ? ColumnType::Category
                                : ColumnType::Text;
    return {std::move(name), type,
            type == ColumnType::Picture ? resolvePaths(column.cells, directory_) : std::move(column.cells)};
}

void MetadataBuilder::finish(RowInfo& rows, std::span<const std::size_t> sourceRows) {
    for (Column& column : columns_) {
        const bool isUnnamed = column.profile.isUnnamed() || column.profile.name.starts_with("column ");
        if (!isUnnamed || column.pictures ||
            (!column.cells.getBytes().empty() && !countsRows(column.cells, sourceRows)))
            rows.addColumn(makeColumn(column));
    }
}

std::string serializeCell(const MetadataColumn& column, std::size_t row) {
    if (!column.hasPictureBytes() || column.isMissing(row))
        return column.formatCell(row);
    const std::string bytes = column.readPictureBytes(row);
    const std::string_view type = detectPictureType(bytes);
    return fmt::format("data:{};base64,{}", type.empty() ? "image/unknown" : type, encodeBase64(bytes));
}

} // namespace sparselens
