#include "core/base/index_lists.h"
#include "core/base/text.h"
#include "core/io/metadata/metadata_builder.h"
#include "core/io/metadata/row_roles.h"
#include "core/io/tables/list_cell.h"
#include "core/io/vectors/matrix_rows.h"
#include "core/io/vectors/readers.h"
#include "core/io/vectors/row_collector.h"
#include "core/io/vectors/value_columns.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace sparselens {
namespace {

/// Further vectors of more values are not kept as metadata.
constexpr std::size_t maxMetadataWidth = 16;

/// A spreadsheet's last row may be called "Total" and hold the sums of the others, to within their rounding.
bool endsInTotals(const LabelledRows& rows) {
    const auto& values = std::get<Matrix>(rows.values);
    if (values.getRowCount() < 3)
        return false;
    const std::size_t last = values.getRowCount() - 1;
    if (const std::string word = toLowerCase(rows.info.labels[last]);
        word != "total" && word != "sum" && word != "grand total")
        return false;
    for (std::size_t column = 0; column < values.getColumnCount(); ++column) {
        double sum = 0;
        for (std::size_t row = 0; row < last; ++row)
            sum += values(row, column);
        if (std::abs(sum - values(last, column)) > 1e-3 * (1 + std::abs(sum)))
            return false;
    }
    return true;
}

void dropLastRow(LabelledRows& rows) {
    const std::vector<std::size_t> kept = makeIndexRange<std::size_t>(rows.info.labels.size() - 1);
    rows.info = rows.info.selectRows(kept);
    rows.origin.sourceRows.resize(std::min(rows.origin.sourceRows.size(), kept.size()));
    rows.origin.sourceRowCount = rows.origin.sourceRowCount.transform([](std::size_t count) { return count - 1; });
    std::get<Matrix>(rows.values).resizeRows(kept.size());
}

bool isDelimitedText(const TableSource& table) {
    return table.unit == "line" && table.format != "jsonl";
}

void assignVectorRoles(RoleAssigner& assigner, const TableSource& table, const ReadJob& job, TableRoles& roles) {
    const ReadOptions& options = job.options;
    const std::string requestedLabel =
        job.hasLabels() || (!options.metadata.empty() && !assigner.findColumn(options.getTextColumn()))
            ? ""
            : options.getTextColumn();
    if (!requestedLabel.empty() || options.wordColumn == true)
        roles.label = assignLabelColumn(assigner, requestedLabel.empty() ? "1" : requestedLabel, true);
    roles.values = assignValueColumns(assigner, table.name, options.vectorColumn, options.transpose == true);
    const bool hasOwnPictures =
        assigner.findColumn(options.imageColumn) || (!job.hasLabels() && options.metadata.empty());
    if (!roles.label && options.wordColumn != false) {
        const bool isList = table.columns[roles.values.front()].type == ColumnType::Vector;
        roles.label = assignLabelColumn(
            assigner, {}, isDelimitedText(table) && !isList && assigner.listColumns(ColumnType::Picture).empty());
        if (roles.label && job.hasLabels() &&
            (!table.columns[*roles.label].isText() || isIdentifierHeading(table.columns[*roles.label].name)))
            roles.label.reset();
    }
    roles.picture = assignPictureColumn(assigner, hasOwnPictures ? options.imageColumn : "");
}

/// The columns without another role, the pictures first.
std::vector<std::size_t> listMetadataColumns(const TableSource& table, const TableRoles& roles, ReadJob& job) {
    std::vector<bool> isExcluded(table.columns.size());
    for (const std::size_t column : roles.values)
        isExcluded[column] = true;
    for (const ColumnFamily& family : findColumnFamilies(table.columns)) {
        if (family.columns.size() > maxMetadataWidth &&
            std::ranges::none_of(family.columns, [&](std::size_t column) { return bool(isExcluded[column]); })) {
            job.detectedProperties.push_back("other vectors in columns " + quote(family.prefix + "...") + " not read");
            for (const std::size_t column : family.columns)
                isExcluded[column] = true;
        }
    }
    std::vector<std::size_t> columns(std::from_range,
                                     roles.picture ? std::span(&*roles.picture, 1) : std::span<const std::size_t>());
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        if (isExcluded[index] || index == roles.label || index == roles.picture)
            continue;
        if (const TableColumn& column = table.columns[index]; column.width > maxMetadataWidth)
            job.detectedProperties.push_back("other vectors in column " + quote(column.name) + " not read");
        else
            columns.push_back(index);
    }
    return columns;
}

ColumnPlan makeColumnPlan(const TableSource& table, const TableRoles& roles, ReadJob& job) {
    ColumnPlan plan{roles.values, roles.values.size(), listMetadataColumns(table, roles, job), roles.label.has_value()};
    if (roles.label)
        plan.cellColumns.insert(plan.cellColumns.begin(), *roles.label);
    if (const TableColumn& first = table.columns[roles.values.front()];
        first.type == ColumnType::Vector && roles.values.size() == 1)
        plan.width =
            std::max({first.width,
                      first.width > 0 ? 0 : countListValues(table.sample.front().getCell(roles.values.front())), 1UZ});
    job.checkShape(1, plan.width);
    for (const std::size_t column : std::set{roles.values.front(), roles.values.back()}) {
        if (job.options.vectorColumn.empty() && job.options.transpose != true &&
            isBookkeepingHeading(table.columns[column].name))
            job.warn(formatLocation("column", column + 1, table.columns[column].name),
                     "read as a dimension; if it is not one, name the dimensions with --vector-column");
    }
    return plan;
}

/// Consumes a table's blocks in order.
class TableAssembler {
public:
    TableAssembler(const TableSource& table, const TableRoles& roles, const ColumnPlan& plan, ReadJob& job)
        : table_(table), roles_(roles), plan_(plan), job_(job), labelCellCount_(plan.hasLabel ? 1 : 0),
          collector_(job, table.unit, plan.width, table.expectedRowCount, chooseRepeatPolicy()),
          metadata_(table, {plan.cellColumns.begin() + std::ptrdiff_t(labelCellCount_), plan.cellColumns.end()},
                    job.getPath().parent_path()),
          rowLimit_(job.options.transpose == true ? SIZE_MAX : job.getRowLimit()) {
        if (roles.picture)
            metadata_.setType(0, ColumnType::Picture);
        for (std::size_t cell = 0; job.getCondition() && plan.hasLabel && cell < plan.cellColumns.size(); ++cell) {
            if (table.columns[plan.cellColumns[cell]].name == job.getCondition()->getColumn() &&
                plan.cellColumns[cell] != roles.picture)
                conditionCell_ = cell;
        }
    }

    /// False once enough rows have been read.
    bool add(const RowBlock& block) {
        for (std::size_t row = 0, parsed = 0; row < block.rows.size(); ++row) {
            if (isFull())
                return false;
            if (block.rows[row].isParsed && collector_.getSourceRowCount() < rowLimit_)
                addRow(block, row, parsed++);
            else
                collector_.skipRow();
        }
        if (!isFull())
            table_.checkBlock(block);
        return !isFull();
    }

    LabelledRows finish() {
        const std::size_t rowCount = collector_.getSourceRowCount();
        LabelledRows rows = collector_.finish();
        if (job_.options.transpose == true)
            return transposeRows(std::get<Matrix>(rows.values));
        if (!plan_.hasLabel)
            return labelRows(std::move(rows), rowCount);
        job_.ignoreLabels();
        if (const TableColumn& label = table_.columns[*roles_.label];
            !label.isUnnamed() && roles_.label != roles_.picture)
            rows.info.labelHeading = label.name;
        metadata_.finish(rows.info, rows.origin.sourceRows);
        if (emptyLabelCount_ > 0)
            job_.warn({}, "the label is empty in " + formatCount(emptyLabelCount_, "row"));
        if (rows.info.labels.hasRepeats())
            job_.detectedProperties.emplace_back("rows with repeated labels kept");
        if (isDelimitedText(table_) && !isSpaceSeparated() && endsInTotals(rows)) {
            job_.warn("the last row", "skipped, because it holds the totals of the others");
            dropLastRow(rows);
        }
        return rows;
    }

private:
    [[nodiscard]] bool isSpaceSeparated() const { return table_.format == "glove" || table_.format == "word2vec-text"; }

    /// Only in a plain list of words and values is a repeated label a mistake.
    [[nodiscard]] RepeatPolicy chooseRepeatPolicy() const {
        if (isSpaceSeparated())
            return RepeatPolicy::DropAll;
        const bool isWordList =
            isDelimitedText(table_) && plan_.hasLabel && plan_.cellColumns.size() == 1 &&
            (table_.columns[*roles_.label].isUnnamed() || isHeadingAmong(table_.columns[*roles_.label].name, "word"));
        return isWordList ? RepeatPolicy::DropWords : RepeatPolicy::Keep;
    }

    /// Labels from another file are checked against the number of all rows.
    [[nodiscard]] bool isFull() const {
        return collector_.getSourceRowCount() >= rowLimit_ && (plan_.hasLabel || !job_.hasLabels() || job_.isPreview);
    }

    void addRow(const RowBlock& block, std::size_t row, std::size_t parsed) {
        const std::size_t firstCell = parsed * plan_.cellColumns.size();
        const auto values = std::span(block.values).subspan(parsed * plan_.width, plan_.width);
        // The first row is kept regardless, so that the error about a condition that nothing meets has an example.
        if (conditionCell_ && collector_.getSourceRowCount() > 0) {
            const bool isNumber = table_.columns[plan_.cellColumns[*conditionCell_]].type == ColumnType::Number;
            if (!job_.getCondition()->matchesCell(block.cells[firstCell + *conditionCell_], isNumber,
                                                  table_.decimalMark))
                return collector_.skipRow();
        }
        if (!plan_.hasLabel || job_.options.transpose == true) {
            collector_.addUnlabelledRow(values);
        } else {
            const std::string_view label = block.cells[firstCell];
            const std::size_t number = block.firstNumber + block.rows[row].offset;
            if (label.empty() && !table_.hasHeader)
                throw Error(table_.name, formatLocation(table_.unit, number), "it has no word");
            if (!collector_.add(number, label, values))
                return;
            emptyLabelCount_ += label.empty() ? 1 : 0;
        }
        metadata_.appendRow(block, row, firstCell + labelCellCount_);
    }

    LabelledRows labelRows(LabelledRows rows, std::size_t rowCount) {
        const std::size_t heldCount = std::get<Matrix>(rows.values).getRowCount();
        if (job_.hasLabels()) {
            const RowTable labels = job_.readLabels({rowCount});
            if (!isFull() || labels.rows.labels.size() < rowCount)
                job_.checkLabelCount(labels, rowCount);
            rows.info = labels.rows.selectRows(makeIndexRange<std::size_t>(heldCount));
        } else {
            rows.info = job_.generateRowLabels(heldCount);
        }
        metadata_.finish(rows.info);
        return filterMatrixRows(std::move(rows.info), std::move(rows.values), job_);
    }

    /// Each column of values is a vector, labelled by its heading.
    LabelledRows transposeRows(const Matrix& stored) {
        job_.detectedProperties.emplace_back("a word in each column");
        Matrix values(stored.getColumnCount(), stored.getRowCount());
        for (std::size_t i = 0; i < values.getRowCount(); ++i) {
            for (std::size_t j = 0; j < values.getColumnCount(); ++j)
                values(i, j) = stored(j, i);
        }
        RowInfo rows;
        if (job_.hasLabels()) {
            const RowTable labels = job_.readLabels({values.getRowCount()});
            job_.checkLabelCount(labels, values.getRowCount());
            rows = labels.rows;
        } else if (table_.hasHeader && roles_.values.size() == plan_.width) {
            for (const std::size_t column : roles_.values)
                rows.labels.append(table_.columns[column].name);
        } else {
            rows = job_.generateRowLabels(values.getRowCount());
        }
        return filterMatrixRows(std::move(rows), std::move(values), job_);
    }

    const TableSource& table_;
    const TableRoles& roles_;
    const ColumnPlan& plan_;
    ReadJob& job_;
    std::size_t labelCellCount_;
    RowCollector collector_;
    MetadataBuilder metadata_;
    std::size_t rowLimit_;
    std::optional<std::size_t> conditionCell_; ///< Set if rows can be filtered as they stream.
    std::size_t emptyLabelCount_ = 0;
};

} // namespace

LabelledRows readTableVectors(TableSource& table, ReadJob& job) {
    job.format = table.format;
    if (job.tablePreview)
        *job.tablePreview = {table.columns, table.sample};
    RoleAssigner assigner(table.name, table.columns);
    TableRoles ownRoles;
    TableRoles& roles = job.tablePreview ? job.tablePreview->roles : ownRoles;
    assignVectorRoles(assigner, table, job, roles);
    const ColumnPlan plan = makeColumnPlan(table, roles, job);
    if (table.hasHeader || plan.cellColumns.size() > 1)
        job.detectedProperties.append_range(assigner.getChoices());
    if (!roles.label && table.hasHeader && roles.values.size() == plan.width &&
        findColumnFamilies(table.columns).empty() && !job.options.transpose && !job.hasLabels())
        job.warn({}, "if each column is a word, read the table with --transpose yes");

    TableAssembler assembler(table, roles, plan, job);
    table.read(plan, [&](const RowBlock& block) { return assembler.add(block); });
    return assembler.finish();
}

} // namespace sparselens
