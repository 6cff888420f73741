#pragma once

#include "core/io/read_vectors.h"
#include "core/io/tables/arrow_helper.h"
#include "tests/support/test.h"

namespace sparselens::test {

/// For example "a=1,2|b=3,4". Bytes that are not UTF-8 show as replacement characters.
inline QString formatVectors(const Embedding& vectors) {
    QStringList rows;
    std::vector<float> values(vectors.getDimensionCount());
    for (std::size_t row = 0; row < vectors.getRowCount(); ++row) {
        vectors.copyRow(row, values);
        QStringList numbers;
        for (const float value : values)
            numbers << QString::number(value);
        rows << QString::fromStdString(std::string(vectors.words()[row])) + '=' + numbers.join(',');
    }
    return rows.join('|');
}

/// For example "kind:category=pet,bird|legs:number=4,2".
inline QString formatMetadata(const Embedding& vectors) {
    QStringList columns;
    for (const MetadataColumn& column : vectors.getRowInfo()->columns) {
        QStringList cells;
        for (std::size_t row = 0; row < column.getRowCount(); ++row)
            cells << QString::fromStdString(column.hasPictureBytes()
                                                ? column.readPictureBytes(row).substr(0, 4).replace(0, 1, "")
                                                : column.formatCell(row));
        columns << QString::fromStdString(column.getName() + ':' +
                                          std::string(columnTypeNames[std::size_t(column.getType())])) +
                       '=' + cells.join(',');
    }
    return columns.join('|');
}

inline QString collectWarnings(const LoadedVectors& loaded) {
    QString text;
    for (const Warning& warning : loaded.warnings)
        text += QString::fromStdString(warning.getMessage()) + '\n';
    return text;
}

inline LoadedVectors readBytes(std::string_view bytes, const ReadOptions& options = {}) {
    const TemporaryDirectory temporaryDirectory;
    return readVectors(temporaryDirectory.write("input", bytes), options);
}

inline QString captureRefusal(std::string_view bytes, const ReadOptions& options = {}) {
    return captureError([&] { readBytes(bytes, options); });
}

inline std::filesystem::path sampleFile(const std::string& name) {
    return getFixturePath("core/io/files/" + name);
}

/// Options with one field set.
template <class Field, class Value>
ReadOptions with(Field ReadOptions::* field, Value value, ReadOptions options = {}) {
    options.*field = std::move(value);
    return options;
}

} // namespace sparselens::test

#define REQUIRE_ARROW()                                                                                                \
    if (!sparselens::isArrowHelperInstalled())                                                                         \
    QSKIP("this build has no Apache Arrow")
