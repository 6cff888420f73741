#include "core/project/earlier_readings.h"

#include "core/io/read_vectors.h"

namespace sparselens {
namespace {

/// Empty if the file is no table, or its layout is ambiguous.
std::vector<TableColumn> previewColumns(const std::filesystem::path& path, const ReadOptions& options,
                                        const TaskContext& task) {
    TablePreview table;
    try {
        previewVectors(path, options, 1, table, task);
    } catch (const Error&) {
        return table.columns; // Ambiguous roles leave the columns described.
    }
    return table.columns;
}

} // namespace

std::vector<ReadOptions> listEarlierReadings(const LoadSettings& settings, std::size_t dimensionCount,
                                             const TaskContext& task) {
    std::vector<ReadOptions> readings;
    ReadOptions base = settings.options;
    if (base.repeats == Repeats::Detect)
        base.repeats = Repeats::KeepFirst;
    for (const std::optional<bool> header : {base.header, std::optional(false)}) {
        ReadOptions options = base;
        options.header = header;
        std::vector<TableColumn> columns = previewColumns(settings.path, options, task);
        if (columns.empty()) {
            options.wordColumn = true;
            columns = previewColumns(settings.path, options, task);
        }
        // The values were adjacent, and only columns of text followed them.
        std::size_t end = columns.size();
        while (end > 0 && columns[end - 1].isText())
            --end;
        if (end < dimensionCount)
            continue;
        const auto getReference = [&](std::size_t column) {
            return columns[column].name.empty() ? std::to_string(column + 1) : columns[column].name;
        };
        options.vectorColumn = getReference(end - dimensionCount) + ':' + getReference(end - 1);
        for (std::size_t label = 0; label < columns.size(); ++label) {
            if (label + dimensionCount >= end && label < end)
                continue;
            readings.push_back(options);
            readings.back().textColumn = std::to_string(label + 1);
        }
        if (columns.size() == dimensionCount)
            readings.push_back(options);
    }
    return readings;
}

} // namespace sparselens
