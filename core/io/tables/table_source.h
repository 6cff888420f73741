#pragma once

#include "core/io/bytes/open_input.h"
#include "core/io/tables/columns.h"

#include <memory>

namespace sparselens {

/// What to extract from each row of a table.
struct ColumnPlan {
    std::vector<std::size_t> valueColumns = {}; ///< One Vector column or `width` Number columns, ascending; or none.
    std::size_t width = 0;
    std::vector<std::size_t> cellColumns = {}; ///< Read as text, in this order.
    bool hasLabel = false;                     ///< Whether the first of cellColumns labels the rows.
};

/// Consecutive rows of a table. Blocks are reused to avoid reallocation.
struct RowBlock {
    struct Row {
        std::size_t offset;   ///< From firstNumber.
        bool isParsed = true; ///< False if a filter excludes its label. Then it has no values and no cells.
    };
    /// A cell of a column that the sample lacks, as JSON allows.
    struct ExtraCell {
        std::size_t row; ///< An index into `rows`.
        std::string column;
        std::string text;
    };
    struct Fault {
        std::size_t offset;
        std::string label;
        std::string cause;
    };

    std::size_t firstNumber = 1; ///< The line or row number at which the block starts.
    std::vector<Row> rows;
    std::vector<float> values; ///< ColumnPlan::width for each parsed row.
    StringList cells;          ///< One for each of ColumnPlan::cellColumns, for each parsed row.
    std::vector<ExtraCell> extraCells;
    std::optional<Fault> fault; ///< The error that ended parsing after these rows.

    void clear();
    /// Completes a row whose values and cells have been appended. If there is an `error`, or its values are not `width`
    /// finite numbers, it sets `fault` instead and returns false.
    bool finishRow(std::size_t offset, const ColumnPlan& plan, std::size_t firstValue,
                   std::optional<std::string> error = {});
};

/// A table in any format, read once from start to end.
class TableSource {
public:
    /// Returns false to stop reading. Called for each block in order.
    using ConsumeBlock = std::function<bool(const RowBlock& block)>;

    virtual ~TableSource() = default;
    virtual void read(const ColumnPlan& plan, const ConsumeBlock& consume) = 0;

    /// Throws Error if the block has a fault.
    void checkBlock(const RowBlock& block) const;

    std::string name; ///< The file, for messages.
    std::string format;
    std::string_view unit = "line"; ///< What a row's number counts.
    std::vector<TableColumn> columns;
    std::vector<TableRow> sample; ///< The first rows, from which `columns` were profiled.
    bool hasHeader = false;
    char decimalMark = '.';
    std::size_t expectedRowCount = 0; ///< An estimate, or 0.
};

inline constexpr std::size_t sampledRowCount = 64;

/// As openInput(), but `path` may be a directory of Parquet or Arrow files.
OpenedInput openTableInput(const std::filesystem::path& path, const std::string& member, const TaskContext& task);

/// Opens JSON, JSON Lines, Parquet or Arrow. Null, with the input still unread, if it is in none of these formats.
std::unique_ptr<TableSource> openTypedTable(OpenedInput& input, const TaskContext& task);

/// Every cell as text, with the headings as the first row if there are any.
Table readAllRows(TableSource& source);

/// E.g. row 3 ("cat")
std::string formatLocation(std::string_view unit, std::size_t number, std::string_view word = {});

/// The index of the first value that is NaN or infinite.
std::optional<std::size_t> findFirstNonFinite(std::span<const float> values);
/// The error message for such a value.
std::string formatNonFiniteError(std::size_t column, float value);

} // namespace sparselens
