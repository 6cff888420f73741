#include "core/io/tables/arrow_table.h"

#include "core/base/text.h"
#include "core/io/limits.h"
#include "core/io/tables/arrow_helper.h"
#include "core/io/tables/fast_number.h"
#include "core/io/tables/list_cell.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fmt/format.h>
#include <ranges>

namespace sparselens {
namespace {

namespace fs = std::filesystem;

class ArrowTable final : public TableSource {
public:
    /// `arguments` are the directory that the shards are in, or "", and then the files.
    ArrowTable(const std::string& file, LocalFile localFile, std::vector<std::string> arguments,
               const TaskContext& task)
        : localFile_(std::move(localFile)), helper_(file, std::move(arguments)), task_(task) {
        name = file;
        unit = "row";
        hasHeader = true;
        helper_.receiveMessage();
        helper_.reader.transfer(schema_);
        expectedRowCount = schema_.rowCount;
        if (!receiveBatch())
            throw Error(name, "it has no rows");
        for (std::size_t row = 0; row < std::min<std::size_t>(batch_.rowCount, sampledRowCount); ++row) {
            TableRow& cells = sample.emplace_back(row + 1, std::vector<std::string>(), unit);
            for (std::size_t column = 0; column < schema_.fields.size(); ++column)
                cells.cells.push_back(formatCell(row, column));
        }
        for (const auto& [index, field] : schema_.fields | std::views::enumerate) {
            TableColumn& column = columns.emplace_back(profileColumn(
                field.name, sample, index, field.type != ArrowFieldType::Number && field.type != ArrowFieldType::List));
            if (field.type == ArrowFieldType::Category && column.type == ColumnType::Text)
                column.type = ColumnType::Category;
            if (field.type == ArrowFieldType::Number)
                column.type = ColumnType::Number;
        }
    }

    void read(const ColumnPlan& plan, const ConsumeBlock& consume) override {
        RowBlock block;
        do {
            block.clear();
            const bool areValuesMoved = moveUniformLists(plan, block);
            for (std::size_t row = 0; row < batch_.rowCount && !block.fault; ++row) {
                for (const std::size_t column : plan.cellColumns) {
                    if (isText(column))
                        block.cells.append(batch_.columns[column].getText(row));
                    else
                        block.cells.append(formatCell(row, column));
                }
                if (areValuesMoved)
                    block.rows.push_back({row});
                else
                    appendValues(row, plan, block);
            }
            if (!consume(block))
                return;
            if (areValuesMoved)
                std::swap(block.values, batch_.columns[plan.valueColumns.front()].floats); // For reuse.
            block.firstNumber += batch_.rowCount;
            task_.report("Reading", expectedRowCount > 0
                                        ? std::optional(double(block.firstNumber - 1) / double(expectedRowCount))
                                        : std::nullopt);
        } while (receiveBatch());
    }

private:
    bool receiveBatch() {
        if (helper_.receiveMessage() != ArrowMessage::Batch)
            return false;
        helper_.reader.transfer(batch_);
        return true;
    }

    [[nodiscard]] bool isText(std::size_t column) const {
        return schema_.fields[column].type != ArrowFieldType::List && !batch_.columns[column].offsets.empty();
    }

    [[nodiscard]] std::span<const float> getList(std::size_t row, std::size_t column) const {
        const ArrowColumn& data = batch_.columns[column];
        return std::span(data.floats).subspan(data.offsets[row], data.offsets[row + 1] - data.offsets[row]);
    }

    [[nodiscard]] std::string formatCell(std::size_t row, std::size_t column) const {
        const ArrowColumn& data = batch_.columns[column];
        if (isText(column))
            return std::string(data.getText(row));
        if (!data.offsets.empty())
            return getList(row, column).empty() ? "" : fmt::format("[{}]", fmt::join(getList(row, column), ", "));
        if (data.floats.empty())
            return std::isnan(data.doubles[row]) ? "" : fmt::to_string(data.doubles[row]);
        return std::isnan(data.floats[row]) ? "" : fmt::to_string(data.floats[row]);
    }

    /// The common case, a List column with valid vectors only, needs no copy.
    bool moveUniformLists(const ColumnPlan& plan, RowBlock& block) {
        if (plan.valueColumns.size() != 1 || schema_.fields[plan.valueColumns.front()].type != ArrowFieldType::List)
            return false;
        ArrowColumn& data = batch_.columns[plan.valueColumns.front()];
        const auto hasOtherWidth = [&](std::uint64_t begin, std::uint64_t end) { return end - begin != plan.width; };
        if (std::ranges::adjacent_find(data.offsets, hasOtherWidth) != data.offsets.end() ||
            findFirstNonFinite(data.floats))
            return false;
        std::swap(block.values, data.floats);
        return true;
    }

    void appendValues(std::size_t row, const ColumnPlan& plan, RowBlock& block) const {
        const std::size_t firstValue = block.values.size();
        std::optional<std::string> error;
        for (const std::size_t column : plan.valueColumns) {
            const ArrowColumn& data = batch_.columns[column];
            if (data.offsets.empty()) {
                block.values.push_back(data.floats.empty() ? float(data.doubles[row]) : data.floats[row]);
            } else if (!isText(column)) {
                block.values.append_range(getList(row, column));
            } else if (!error) {
                const std::string padded = std::string(data.getText(row)).append(floatParserPadding, ' ');
                error = parseListCell(std::string_view(padded).substr(0, data.getText(row).size()), block.values);
            }
        }
        block.finishRow(row, plan, firstValue, std::move(error));
    }

    LocalFile localFile_;
    ArrowHelper helper_;
    const TaskContext& task_;
    ArrowSchema schema_;
    ArrowBatch batch_;
};

} // namespace

std::vector<fs::path> listShardFiles(const fs::path& path) {
    std::vector<fs::path> files;
    std::error_code error;
    std::size_t entryCount = 0;
    for (fs::recursive_directory_iterator entry(path, error); entry != fs::recursive_directory_iterator();
         entry.increment(error)) {
        if (++entryCount > maxMembers)
            throw Error(path.string(), "it holds more than the limit of " + formatCount(maxMembers, "file"));
        const std::string name = toLowerCase(entry->path().filename().string());
        // Spark and Hugging Face keep bookkeeping and derived tables beside the shards.
        if (name.starts_with('.') || name.starts_with('_') || name.starts_with("cache-"))
            entry.disable_recursion_pending();
        else if ((name.ends_with(".parquet") || name.ends_with(".arrow") || name.ends_with(".feather")) &&
                 entry->is_regular_file(error))
            files.push_back(entry->path());
    }
    std::ranges::sort(
        files, [](const fs::path& left, const fs::path& right) { return strverscmp(left.c_str(), right.c_str()) < 0; });
    return files;
}

std::unique_ptr<TableSource> openArrowTable(OpenedInput& input, const TaskContext& task) {
    std::vector<std::string> arguments{"read", input.shardDirectory};
    LocalFile file;
    bool isParquet = false;
    if (input.shardDirectory.empty()) {
        const std::string_view head = input.stream.peek(8);
        isParquet = head.starts_with("PAR1\x15") || head.starts_with(std::string_view("PAR1\0", 5));
        if (!isParquet && !head.starts_with(std::string_view("ARROW1\0", 7)) &&
            !(head.starts_with("\xff\xff\xff\xff") && head.ends_with('\0')))
            return nullptr;
        file = input.stream.asFile(task);
        arguments.push_back(*file);
    } else {
        arguments.append_range(listShardFiles(input.shardDirectory));
        isParquet = toLowerCase(arguments.back()).ends_with(".parquet");
        input.layers.push_back(formatCount(arguments.size() - 2, "shard"));
    }
    auto table = std::make_unique<ArrowTable>(input.stream.getName(), file, std::move(arguments), task);
    table->format = isParquet ? "parquet" : "arrow";
    return table;
}

} // namespace sparselens
