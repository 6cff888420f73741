#include "app/modules/arrow/arrow_status.h"
#include "app/modules/arrow/commands.h"

#include <arrow/array.h>
#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_dict.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/compute/cast.h>
#include <arrow/io/file.h>
#include <arrow/table.h>
#include <cmath>
#include <parquet/arrow/writer.h>

namespace sparselens {
namespace {

std::shared_ptr<arrow::Array> makeArray(const ArrowField& field, const ArrowColumn& column, std::size_t rowCount) {
    if (field.type == ArrowFieldType::List) {
        const auto values =
            std::make_shared<arrow::FloatArray>(column.floats.size(), arrow::Buffer::Wrap(column.floats));
        return takeValue(arrow::FixedSizeListArray::FromArrays(values, std::int32_t(column.floats.size() / rowCount)));
    }
    if (field.type == ArrowFieldType::Number) {
        arrow::DoubleBuilder numbers;
        for (const double value : column.doubles)
            checkStatus(std::isnan(value) ? numbers.AppendNull() : numbers.Append(value));
        return takeValue(numbers.Finish());
    }
    if (field.type == ArrowFieldType::Category) {
        arrow::StringDictionary32Builder levels;
        for (std::size_t row = 0; row < rowCount; ++row)
            checkStatus(column.getText(row).empty() ? levels.AppendNull() : levels.Append(column.getText(row)));
        return takeValue(levels.Finish());
    }
    arrow::BinaryBuilder texts;
    for (std::size_t row = 0; row < rowCount; ++row)
        checkStatus(column.getText(row).empty() ? texts.AppendNull() : texts.Append(column.getText(row)));
    const auto array = takeValue(texts.Finish());
    return field.type == ArrowFieldType::Binary ? array : takeValue(arrow::compute::Cast(*array, arrow::utf8()));
}

} // namespace

void receiveParquet(const std::filesystem::path& file, StandardChannel& input) {
    ArrowMessage message{};
    ArrowSchema schema;
    input.transfer(message);
    input.transfer(schema);
    const auto output = takeValue(arrow::io::FileOutputStream::Open(file.string()));
    std::unique_ptr<parquet::arrow::FileWriter> writer;
    ArrowBatch batch;
    for (input.transfer(message); message == ArrowMessage::Batch; input.transfer(message)) {
        input.transfer(batch);
        arrow::FieldVector fields;
        arrow::ArrayVector arrays;
        for (std::size_t i = 0; i < schema.fields.size(); ++i) {
            arrays.push_back(makeArray(schema.fields[i], batch.columns[i], batch.rowCount));
            fields.push_back(arrow::field(schema.fields[i].name, arrays.back()->type()));
        }
        const auto table = arrow::Table::Make(arrow::schema(fields), arrays);
        if (!writer) {
            // The values of embeddings neither repeat nor compress.
            parquet::WriterProperties::Builder properties;
            properties.disable_dictionary()->disable_statistics()->enable_page_checksum();
            for (const ArrowField& field : schema.fields) {
                if (field.type != ArrowFieldType::List)
                    properties.enable_dictionary(field.name)->compression(field.name, arrow::Compression::SNAPPY);
            }
            writer = takeValue(parquet::arrow::FileWriter::Open(
                *table->schema(), arrow::default_memory_pool(), output, properties.build(),
                parquet::ArrowWriterProperties::Builder().store_schema()->build()));
        }
        checkStatus(writer->WriteTable(*table, table->num_rows()));
    }
    if (writer)
        checkStatus(writer->Close());
    checkStatus(output->Close());
}

} // namespace sparselens
