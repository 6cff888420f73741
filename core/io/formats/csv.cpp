#include "core/io/formats/row_writer.h"
#include "core/io/metadata/metadata_builder.h"
#include "core/io/tables/csv_writer.h"

namespace sparselens {
namespace {

void writeCsvVectors(const WriteJob& job) {
    CsvWriter header;
    const RowInfo& rows = *job.vectors.getRowInfo();
    header.addText(getLabelHeading(rows));
    for (const MetadataColumn& column : rows.columns)
        header.addText(column.getName());
    for (std::size_t column = 0; column < job.vectors.getDimensionCount(); ++column)
        header.addText("d" + std::to_string(column));
    job.file.write(header.endRow().getText());
    writeRows(job, [&](std::size_t row, std::span<const float> values, std::string& out) {
        out.append(escapeFormulaField(job.words[row])) += ',';
        for (const MetadataColumn& column : rows.columns)
            out.append(column.getType() == ColumnType::Number ? column.formatCell(row)
                                                              : escapeFormulaField(serializeCell(column, row))) += ',';
        appendValues(values, ',', out);
    });
}

} // namespace

extern const VectorFormat csvFormat{.name = "csv",
                                    .write = writeCsvVectors,
                                    .extension = ".csv",
                                    .title = "CSV",
                                    .spaceSupport = std::nullopt,
                                    .holdsMetadata = true};

} // namespace sparselens
