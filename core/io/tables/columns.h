#pragma once

#include "core/data/metadata_column.h"
#include "core/io/tables/table.h"

#include <functional>

namespace sparselens {

/// A column of a table, described by its heading and a sample of its cells.
struct TableColumn {
    std::string name; ///< Empty if it has no heading.
    /// That of most cells. A malformed number counts as a number, so that reading it fails instead of dropping a
    /// dimension.
    ColumnType type = ColumnType::Text;
    bool isDeclaredText = false;     ///< The format states that the cells are strings, even if they look like numbers.
    bool isDeclaredMetadata = false; ///< The format states that it is not part of the vectors.
    std::size_t width = 0;           ///< Of a Vector. 0 if the lengths of the lists vary.
    std::size_t filledCount = 0;
    std::size_t distinctCount = 0;
    bool hasOnlyMissingValues = false; ///< Every cell is empty or like "NA", so its type is unknown.
    bool isInteger = false;            ///< Every filled cell is a non-negative integer.
    bool isConsecutive = false;        ///< Each cell is the previous one plus 1.
    bool hasPictureBytes = false;      ///< The cells are image files or data URIs, not paths.
    std::string example = {};

    [[nodiscard]] bool isText() const {
        return filledCount > 0 &&
               (type == ColumnType::Text || type == ColumnType::Category || type == ColumnType::Date);
    }
    /// Whether most cells repeat another.
    [[nodiscard]] bool isRepetitive() const { return 2 * distinctCount <= filledCount; }
    /// Whether it has no heading but the one that pandas gives to its index.
    [[nodiscard]] bool isUnnamed() const { return name.empty() || name.starts_with("Unnamed: "); }
};

using TableColumns = std::span<const TableColumn>;

/// Describes one column of `rows`.
TableColumn profileColumn(std::string name, std::span<const TableRow> rows, std::size_t column,
                          bool isDeclaredText = false);
/// Describes as many columns as the header or most rows have.
std::vector<TableColumn> profileColumns(const TableRow& header, std::span<const TableRow> rows);

/// The indices of the columns that satisfy `predicate`.
template <class Predicate>
std::vector<std::size_t> findColumns(TableColumns columns, Predicate predicate) {
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (std::invoke(predicate, columns[index]))
            indices.push_back(index);
    }
    return indices;
}

/// The modal number of cells per row. Titles and notes have fewer.
std::size_t findCommonWidth(std::span<const TableRow> rows);

/// Whether a cell denotes a missing value, such as "", "NA" or "nan".
bool isMissingValue(std::string_view cell);
/// ISO 8601: a date, possibly followed by a time.
bool isDate(std::string_view cell);
/// Whether the cell is a local path with the extension of an image format.
bool isPicturePath(std::string_view cell);
/// The media type, like "image/png", by signature. Empty if `bytes` are not an image file.
std::string_view detectPictureType(std::string_view bytes);
inline constexpr std::string_view pictureUriPrefix = "data:image/";

} // namespace sparselens
