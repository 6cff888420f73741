#include "core/base/text.h"
#include "core/io/formats/row_writer.h"
#include "core/io/tables/arrow_helper.h"
#include "core/io/tables/arrow_table.h"
#include "core/io/vectors/readers.h"

namespace sparselens {
namespace {

std::optional<LabelledRows> tryReadArrow(OpenedInput& input, ReadJob& job) {
    const auto table = input.package ? nullptr : openArrowTable(input, job.task);
    if (!table)
        return std::nullopt;
    job.detectedProperties = input.layers;
    return readTableVectors(*table, job);
}

ArrowFieldType getFieldType(const MetadataColumn& column) {
    if (column.getType() == ColumnType::Category)
        return ArrowFieldType::Category;
    return column.getType() == ColumnType::Number ? ArrowFieldType::Number
           : column.hasPictureBytes()             ? ArrowFieldType::Binary
                                                  : ArrowFieldType::Text;
}

ArrowBatch makeBatch(const WriteJob& job, std::size_t begin, std::size_t end) {
    const std::vector<MetadataColumn>& metadata = job.vectors.getRowInfo()->columns;
    const std::size_t width = job.vectors.getDimensionCount();
    ArrowBatch batch{end - begin, std::vector<ArrowColumn>(metadata.size() + 2)};
    batch.columns.back().floats.resize(batch.rowCount * width);
    for (std::size_t row = begin; row < end; ++row) {
        batch.columns.front().appendText(sanitizeUtf8(job.words[row]));
        for (std::size_t i = 0; i < metadata.size(); ++i) {
            if (metadata[i].getType() == ColumnType::Number)
                batch.columns[i + 1].doubles.push_back(metadata[i].getNumbers()[row]);
            else
                batch.columns[i + 1].appendText(metadata[i].hasPictureBytes() ? metadata[i].readPictureBytes(row)
                                                                              : sanitizeUtf8(metadata[i].getText(row)));
        }
        job.vectors.copyRow(row, std::span(batch.columns.back().floats).subspan((row - begin) * width, width));
    }
    return batch;
}

void writeParquet(const WriteJob& job) {
    const RowInfo& rows = *job.vectors.getRowInfo();
    ArrowSchema schema{rows.labels.size(), {{getLabelHeading(rows)}}};
    for (const MetadataColumn& column : rows.columns)
        schema.fields.push_back({sanitizeUtf8(column.getName()), getFieldType(column)});
    schema.fields.push_back({rows.findColumn("embedding") ? "vector" : "embedding", ArrowFieldType::List});
    if (const std::string_view labels = rows.labels.getStrings().getBytes(); sanitizeUtf8(labels) != labels)
        job.warnings.push_back({{}, "Parquet holds only UTF-8, so the other bytes of some labels are replaced"});

    ArrowHelper helper(job.file.getPath().string(), {"write", job.file.getDraftPath()});
    helper.writer.send(ArrowMessage::Schema, schema);
    constexpr std::size_t rowGroupValueCount = 4 << 20;
    const std::size_t groupRowCount =
        std::min<std::size_t>(1 + rowGroupValueCount / job.vectors.getDimensionCount(), 20'000);
    for (std::size_t begin = 0; begin < schema.rowCount; begin += groupRowCount) {
        job.task.report("Writing", double(begin) / double(schema.rowCount));
        helper.writer.send(ArrowMessage::Batch,
                           makeBatch(job, begin, std::min(begin + groupRowCount, schema.rowCount)));
    }
    helper.writer.send(ArrowMessage::End);
    helper.receiveMessage();
}

} // namespace

/// It reads Arrow IPC too.
extern const VectorFormat parquetFormat{.name = "parquet",
                                        .read = tryReadArrow,
                                        .write = writeParquet,
                                        .extension = ".parquet",
                                        .title = "Parquet",
                                        .spaceSupport = std::nullopt,
                                        .holdsMetadata = true};

} // namespace sparselens
