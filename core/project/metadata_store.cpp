#include "core/project/metadata_store.h"

#include "core/base/text.h"

namespace sparselens {
namespace {

/// Picture bytes are stored in groups of this many rows, so that they are never all in memory.
constexpr std::size_t pictureGroupSize = 256;

std::string getColumnArrayName(std::size_t column) {
    return "metadata/" + std::to_string(column);
}

void writeColumn(ArrayStore& arrays, const std::string& name, const MetadataColumn& column) {
    if (column.getType() == ColumnType::Number) {
        arrays.write(name, std::vector<double>(std::from_range, column.getNumbers()));
        return;
    }
    StringList cells;
    for (std::size_t row = 0; row < column.getRowCount(); ++row) {
        if (!column.hasPictureBytes()) {
            cells.append(column.getText(row));
            continue;
        }
        cells.append(column.readPictureBytes(row));
        if (cells.size() == pictureGroupSize || row + 1 == column.getRowCount()) {
            arrays.write(name + '/' + std::to_string(row / pictureGroupSize), cells);
            cells.clear();
        }
    }
    if (!column.hasPictureBytes())
        arrays.write(name, cells);
}

MetadataColumn readColumn(ArrayStore& arrays, const std::string& name, const Json& layout, std::size_t rowCount) {
    const ColumnType type = parseMetadataType(layout.at("type").get<std::string>());
    if (type == ColumnType::Number)
        return {layout.at("name"), std::get<std::vector<double>>(arrays.read(name, {{"type", "float64"}}))};
    if (!layout.at("bytes").get<bool>())
        return {layout.at("name"), type, arrays.readStrings(name)};
    BlobList pictures;
    for (std::size_t group = 0; group * pictureGroupSize < rowCount; ++group) {
        const StringList cells = arrays.readStrings(name + '/' + std::to_string(group));
        for (std::size_t cell = 0; cell < cells.size(); ++cell)
            pictures.append(cells[cell]);
    }
    return {layout.at("name"), std::move(pictures)};
}

} // namespace

void writeStoredRows(ArrayStore& arrays, const RowInfo& rows, Json& layout) {
    layout["words"] = arrays.write("words", rows.labels);
    if (!rows.labelHeading.empty())
        layout["label_heading"] = sanitizeUtf8(rows.labelHeading);
    for (std::size_t index = 0; index < rows.columns.size(); ++index) {
        const MetadataColumn& column = rows.columns[index];
        writeColumn(arrays, getColumnArrayName(index), column);
        layout["metadata"].push_back({{"name", sanitizeUtf8(column.getName())},
                                      {"type", columnTypeNames[std::size_t(column.getType())]},
                                      {"bytes", column.hasPictureBytes()}});
    }
}

RowInfo readStoredRows(ArrayStore& arrays, const Json& layout) {
    RowInfo rows{std::get<Lexicon>(arrays.read("words", layout.at("words"))), {}, layout.value("label_heading", "")};
    for (const Json& column : layout.value("metadata", Json::array()))
        rows.columns.push_back(readColumn(arrays, getColumnArrayName(rows.columns.size()), column, rows.labels.size()));
    return rows;
}

} // namespace sparselens
