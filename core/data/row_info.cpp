#include "core/data/row_info.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace sparselens {
namespace {

bool haveEqualCells(const MetadataColumn& left, const MetadataColumn& right) {
    for (std::size_t row = 0; row < left.getRowCount(); ++row) {
        if (left.formatCell(row) != right.formatCell(row))
            return false;
    }
    return left.getType() == right.getType();
}

} // namespace

RowInfo RowInfo::selectRows(std::span<const std::size_t> rows) const {
    RowInfo selected{labels.selectRows(rows), {}, labelHeading};
    for (const MetadataColumn& column : columns)
        selected.columns.push_back(column.selectRows(rows));
    return selected;
}

const MetadataColumn* RowInfo::findColumn(std::string_view name) const {
    auto found = std::ranges::find(columns, name, &MetadataColumn::getName);
    if (found == columns.end())
        found = std::ranges::find(columns, toLowerCase(name),
                                  [](const MetadataColumn& column) { return toLowerCase(column.getName()); });
    return found == columns.end() ? nullptr : &*found;
}

const MetadataColumn* RowInfo::findColumn(ColumnType type) const {
    const auto found = std::ranges::find(columns, type, &MetadataColumn::getType);
    return found == columns.end() ? nullptr : &*found;
}

MetadataColumn RowInfo::getColumn(std::string_view name, const std::string& source) const {
    if (const MetadataColumn* column = findColumn(name))
        return *column;
    if (!name.empty() && toLowerCase(name) == toLowerCase(labelHeading))
        return {labelHeading, ColumnType::Text, labels.getStrings()};
    std::vector<std::string_view> names;
    if (!labelHeading.empty())
        names.push_back(labelHeading);
    for (const MetadataColumn& column : columns)
        names.push_back(column.getName());
    throw Error(source, fmt::format("it has no column \"{}\"; {}", sanitizeUtf8(name),
                                    names.empty() ? "its rows have no metadata"
                                                  : fmt::format("its columns are {}", fmt::join(names, ", "))));
}

void RowInfo::addColumn(MetadataColumn column) {
    const std::string name = column.getName();
    for (int suffix = 2;
         column.getName() == labelHeading || std::ranges::contains(columns, column.getName(), &MetadataColumn::getName);
         ++suffix)
        column.setName(fmt::format("{} {}", name, suffix));
    columns.push_back(std::move(column));
}

void RowInfo::addColumns(const RowInfo& other, std::span<const std::size_t> otherRows) {
    for (const MetadataColumn& column : other.columns) {
        MetadataColumn selected = column.selectRows(otherRows);
        if (const MetadataColumn* existing = findColumn(column.getName());
            !existing || !haveEqualCells(*existing, selected))
            addColumn(std::move(selected));
    }
}

} // namespace sparselens
