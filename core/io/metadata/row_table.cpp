#include "core/io/metadata/row_table.h"

#include "core/base/index_lists.h"
#include "core/io/metadata/metadata_builder.h"
#include "core/io/metadata/row_roles.h"
#include "core/io/tables/csv_writer.h"

#include <algorithm>

namespace sparselens {
namespace {

class MemoryTable final : public TableSource {
public:
    MemoryTable(Table table, bool isHeaded) : table_(std::move(table)) {
        name = table_.name;
        hasHeader = isHeaded && !table_.rows.empty();
        decimalMark = table_.decimalMark;
        rows_ = std::span(table_.rows).subspan(hasHeader ? 1 : 0);
        TableRow header = hasHeader ? table_.rows.front() : TableRow();
        // R omits the heading of its row names.
        if (hasHeader && header.cells.size() + 1 == findCommonWidth(rows_))
            header.cells.insert(header.cells.begin(), "");
        columns = profileColumns(header, rows_.first(std::min<std::size_t>(rows_.size(), 1000)));
    }

    void read(const ColumnPlan& plan, const ConsumeBlock& consume) override {
        RowBlock block;
        block.firstNumber = 0;
        for (const TableRow& row : rows_) {
            block.rows.push_back({row.line});
            for (const std::size_t column : plan.cellColumns)
                block.cells.append(table_.delimiter == Delimiter::Detect
                                       ? std::string(row.getCell(column))
                                       : removeFormulaGuard(std::string(row.getCell(column))));
            if (row.cells.size() > columns.size()) {
                block.fault = {row.line,
                               {},
                               "it has more cells than the other rows; a text with the delimiter in it needs quotes"};
                break;
            }
        }
        consume(block);
    }

private:
    Table table_;
    std::span<const TableRow> rows_;
};

} // namespace

std::unique_ptr<TableSource> makeTableSource(Table table, bool hasHeader) {
    return std::make_unique<MemoryTable>(std::move(table), hasHeader);
}

RowTable readRowTable(TableSource& table, const RowTableOptions& options) {
    RoleAssigner roles(table.name, table.columns);
    std::optional<std::size_t> label;
    try {
        label = assignLabelColumn(roles, options.labelColumn, options.requiresLabels);
    } catch (const ParameterError&) {
        if (options.requiresLabels)
            throw;
    }
    if (!label && options.requiresLabels)
        label = 0;
    const std::optional<std::size_t> picture =
        options.types.empty() ? assignPictureColumn(roles, options.pictureColumn) : std::nullopt;

    std::vector<std::size_t> others = makeIndexRange<std::size_t>(table.columns.size());
    std::erase_if(others, [&](std::size_t column) { return column == label || column == picture; });
    if (picture)
        others.insert(others.begin(), *picture);
    MetadataBuilder builder(table, others, options.directory);
    if (picture)
        builder.setType(0, ColumnType::Picture);
    for (std::size_t i = 0; i < std::min(others.size(), options.types.size()); ++i)
        builder.setType(i, options.types[i]);

    ColumnPlan plan{.cellColumns = others, .hasLabel = label.has_value()};
    if (label)
        plan.cellColumns.insert(plan.cellColumns.begin(), *label);
    RowTable result{
        table.name, {}, label.has_value(), table.columns.size() > 1 ? roles.getChoices() : std::vector<std::string>()};
    if (label && label != picture && !table.columns[*label].isUnnamed())
        result.rows.labelHeading = table.columns[*label].name;
    table.read(plan, [&](const RowBlock& block) {
        table.checkBlock(block);
        for (std::size_t row = 0; row < block.rows.size(); ++row) {
            const std::size_t firstCell = row * plan.cellColumns.size();
            result.rows.labels.append(label ? block.cells[firstCell] : "");
            builder.appendRow(block, row, firstCell + (label ? 1 : 0));
        }
        return true;
    });
    builder.finish(result.rows);
    return result;
}

} // namespace sparselens
