#include "core/base/text.h"
#include "core/io/arrays/formats.h"
#include "core/io/limits.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

namespace sparselens {

namespace {

/// Rows take memory and time even if they are empty, so a small file must not declare many.
void requireSparseShape(const std::string& file, const Shape& shape, std::size_t entryCount) {
    if (shape.size() != 2 || shape[0] > maxRows || shape[1] > maxRows)
        throw Error(file, "a sparse matrix of " + formatShape(shape) + " is past the limits");
    if (std::ranges::max(shape) > maxEmptySparseRows + entryCount) {
        throw Error(file, fmt::format("a sparse matrix of {} with {} exceeds the limit of {}", formatShape(shape),
                                      formatCount(entryCount, "entry", "entries"),
                                      formatCount(maxEmptySparseRows, "empty row or column", "empty rows or columns")));
    }
}

/// Whether the entries are already in SparseMatrix's canonical form, as in nearly all files.
bool isCanonical(const SparseMatrix& matrix) {
    std::uint32_t faults = 0;
    for (std::size_t i = 0; i < matrix.getRowCount() && faults == 0; ++i) {
        const SparseRow row = matrix.getRow(i);
        for (std::size_t k = 1; k < row.size(); ++k)
            faults |= std::uint32_t(row.columns[k - 1] >= row.columns[k]);
        faults |= std::uint32_t(row.size() > 0 && row.columns.back() >= matrix.width);
    }
    return faults == 0 && std::ranges::count(matrix.values, 0.0F) == 0;
}

} // namespace

SparseMatrix buildSparseFromCompressed(const std::string& file, const Shape& shape, bool byColumn,
                                       SparseMatrix stored) {
    requireSparseShape(file, shape, stored.values.size());
    const std::vector<std::uint64_t>& offsets = stored.offsets;
    if (offsets.size() != shape[byColumn ? 1 : 0] + 1 || offsets.front() != 0 ||
        offsets.back() != stored.values.size() || !std::ranges::is_sorted(offsets))
        throw Error(file, "the sparse matrix is damaged: its offsets do not fit its entries");
    stored.width = shape[byColumn ? 0 : 1];
    if (stored.columns.size() == stored.values.size() && isCanonical(stored))
        return byColumn ? stored.getTranspose() : std::move(stored);

    std::vector<std::uint32_t> owners;
    for (std::size_t i = 0; i < stored.getRowCount(); ++i)
        owners.resize(offsets[i + 1], std::uint32_t(i));
    return buildSparseFromEntries(file, shape, byColumn ? stored.columns : owners, byColumn ? owners : stored.columns,
                                  stored.values);
}

SparseMatrix buildSparseFromEntries(const std::string& file, const Shape& shape, std::span<const std::uint32_t> rows,
                                    std::span<const std::uint32_t> columns, std::span<const float> values) {
    requireSparseShape(file, shape, values.size());
    const auto within = [&](std::span<const std::uint32_t> indices, std::size_t extent) {
        return indices.size() == values.size() &&
               std::ranges::all_of(indices, [&](std::uint32_t index) { return index < extent; });
    };
    if (!within(rows, shape[0]) || !within(columns, shape[1]))
        throw Error(file, "the sparse matrix is damaged: its indices do not fit its shape or its values");

    // A counting sort by row. `ends` holds each row's start until the row has been filled.
    std::vector<std::uint64_t> ends(shape[0] + 1);
    for (const std::uint32_t row : rows)
        ++ends[row + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    using Entry = std::pair<std::uint32_t, float>;
    std::vector<Entry> entries(values.size());
    for (std::size_t k = 0; k < values.size(); ++k)
        entries[ends[rows[k]]++] = {columns[k], values[k]};

    SparseMatrix matrix;
    matrix.width = shape[1];
    matrix.columns.reserve(values.size());
    matrix.values.reserve(values.size());
    const Entry* entry = entries.data();
    for (std::size_t i = 0; i < shape[0]; ++i) {
        const std::span row(entries.data() + (entry - entries.data()), entries.data() + ends[i]);
        if (!std::ranges::is_sorted(row, {}, &Entry::first))
            std::ranges::stable_sort(row, {}, &Entry::first);
        for (const Entry* end = row.data() + row.size(); entry != end;) {
            auto [column, sum] = *entry;
            for (++entry; entry != end && entry->first == column; ++entry)
                sum += entry->second;
            if (sum != 0) {
                matrix.columns.push_back(column);
                matrix.values.push_back(sum);
            }
        }
        matrix.offsets.push_back(matrix.values.size());
    }
    return matrix;
}

} // namespace sparselens
