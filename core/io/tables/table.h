#pragma once

#include "core/base/task_context.h"
#include "core/io/read_options.h"

#include <vector>

namespace sparselens {

struct TableRow {
    std::size_t line = 0;           ///< 1-based; a sheet's row number.
    std::vector<std::string> cells; ///< Trimmed and unquoted. Empty cells at the end are dropped.
    std::string_view unit = "line"; ///< What `line` counts.

    /// Empty past the row's end.
    [[nodiscard]] std::string_view getCell(std::size_t column) const {
        return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
    }
    [[nodiscard]] std::string getLocation() const { return std::string(unit) + ' ' + std::to_string(line); }
};

/// Rows of text cells. Blank rows are left out; titles and headers are rows like any other.
struct Table {
    std::string name; ///< The file, for messages.
    Delimiter delimiter = Delimiter::Detect;
    char decimalMark = '.'; ///< A comma if more numbers are written with one than with a point.
    std::vector<TableRow> rows;
    bool hasDeclaredHeader = false; ///< Whether the format, like JSON or Parquet, makes the first row a header.

    /// As parseNumber(), with this table's decimal mark.
    [[nodiscard]] std::optional<double> parseNumber(std::string_view cell) const;
    /// Throws Error, with the line and column, unless the cell is a finite number.
    [[nodiscard]] double parseFiniteNumber(const TableRow& row, std::size_t column) const;
};

/// Text copied from a web page has no-break spaces. Only a vector's word must preserve them.
enum class NoBreakSpaces { AsSpaces, Kept };

struct TableOptions {
    std::string member; ///< An archive's entry or a workbook's sheet.
    Delimiter delimiter = Delimiter::Detect;
    NoBreakSpaces spaces = NoBreakSpaces::AsSpaces;
    bool hasMultilineTabs = false; ///< Whether a quoted field between tabs may span lines.
};

/// Reads text separated by tabs, commas, semicolons or spaces, an .xlsx sheet, JSON, JSON Lines, Parquet or Arrow,
/// possibly compressed or archived.
Table readTable(const std::filesystem::path& path, const TableOptions& options = {}, const TaskContext& task = {});

/// As readTable(), without comment lines that start with "# ". Throws Error if no row is left.
Table readBenchmarkTable(const std::filesystem::path& path, const std::string& member, const TaskContext& task);

/// Delimited text.
Table parseTable(std::string name, std::string_view text, const TableOptions& options = {},
                 const TaskContext& task = {});

} // namespace sparselens
