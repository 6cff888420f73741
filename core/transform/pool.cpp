#include "core/transform/pool.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

#include <algorithm>
#include <ranges>

namespace sparselens {

namespace {

using RowGroups = std::vector<std::vector<std::size_t>>;

/// The mean of each group's numbers, its first picture, or the text that all its rows share. Unset if no group has one.
std::optional<MetadataColumn> poolColumn(const MetadataColumn& column, const RowGroups& groups) {
    std::vector<double> means;
    std::vector<std::size_t> representatives;
    for (const std::vector<std::size_t>& group : groups) {
        auto filled = group | std::views::filter([&](std::size_t row) { return !column.isMissing(row); });
        if (column.getType() == ColumnType::Number) {
            const auto addNumber = [&](double sum, std::size_t row) { return sum + column.getNumbers()[row]; };
            means.push_back(std::ranges::fold_left(filled, 0.0, addNumber) / double(std::ranges::distance(filled)));
            continue;
        }
        const bool isShared = !filled.empty() && (column.getType() == ColumnType::Picture ||
                                                  std::ranges::all_of(filled, [&](std::size_t row) {
                                                      return column.getText(row) == column.getText(filled.front());
                                                  }));
        representatives.push_back(isShared ? filled.front() : absentRow);
    }
    if (column.getType() == ColumnType::Number)
        return MetadataColumn(column.getName(), std::move(means));
    if (std::ranges::count(representatives, absentRow) == std::ssize(representatives))
        return std::nullopt;
    return column.selectRows(representatives);
}

} // namespace

Embedding labelByColumn(const Embedding& vectors, const std::string& column, const std::string& source) {
    const RowInfo& original = *vectors.getRowInfo();
    const MetadataColumn keys = original.getColumn(column, source);
    if (keys.hasPictureBytes())
        throw Error(source, "column \"" + keys.getName() + "\" holds pictures, which cannot group rows");
    RowInfo rows{{}, {}, keys.getName()};
    std::vector<std::size_t> kept;
    for (std::size_t row = 0; row < keys.getRowCount(); ++row) {
        rows.labels.append(keys.formatCell(row));
        if (!keys.isMissing(row))
            kept.push_back(row);
    }
    if (kept.empty())
        throw Error(source, "column \"" + keys.getName() + "\" is empty");
    if (!original.labelHeading.empty() && original.labelHeading != keys.getName())
        rows.addColumn(original.getColumn(original.labelHeading, source));
    for (const MetadataColumn& other : original.columns) {
        if (other.getName() != keys.getName())
            rows.addColumn(other);
    }
    const Embedding labelled = vectors.replaceRowInfo(std::move(rows));
    return kept.size() == labelled.getRowCount() ? labelled : labelled.selectRows(kept);
}

Embedding poolRows(const Embedding& rows, Pooling pooling, const TaskContext& task) {
    task.report("Pooling", std::nullopt);
    Lexicon words;
    RowGroups groups;
    for (std::size_t row = 0; row < rows.getRowCount(); ++row) {
        const std::size_t word = words.findOrAppend(rows.words()[row]);
        groups.resize(words.size());
        groups[word].push_back(row);
    }

    Matrix values(words.size(), rows.getDimensionCount());
    forEachBlockInParallel(groups.size(), 64, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        std::vector<float> row(rows.getDimensionCount());
        std::vector<double> total;
        for (std::size_t word = begin; word < end; ++word) {
            rows.copyRow(groups[word].front(), row);
            total.assign(row.begin(), row.end());
            for (const std::size_t other : std::span(groups[word]).subspan(1)) {
                rows.copyRow(other, row);
                for (std::size_t j = 0; j < row.size(); ++j)
                    total[j] = pooling == Pooling::Mean ? total[j] + row[j] : std::max<double>(total[j], row[j]);
            }
            const double count = pooling == Pooling::Mean ? double(groups[word].size()) : 1;
            std::ranges::transform(total, values.getRow(word).begin(), [&](double sum) { return float(sum / count); });
        }
    });
    RowInfo pooled{std::move(words), {}, rows.getRowInfo()->labelHeading};
    for (const MetadataColumn& column : rows.getRowInfo()->columns) {
        if (std::optional<MetadataColumn> pooledColumn = poolColumn(column, groups))
            pooled.columns.push_back(std::move(*pooledColumn));
    }
    if (rows.getSparse())
        return {std::move(pooled), SparseMatrix::fromDense(values)};
    return {std::move(pooled), std::move(values)};
}

} // namespace sparselens
