#include "core/io/formats/row_writer.h"

#include "core/base/parallel.h"

#include <fmt/compile.h>

namespace sparselens {

void writeRows(const WriteJob& job, const RowFormatter& format) {
    const Embedding& vectors = job.vectors;
    const std::size_t blockRows = 1 + (1 << 15) / vectors.getDimensionCount();
    std::vector<std::string> blocks(32);
    for (std::size_t first = 0; first < vectors.getRowCount(); first += blockRows * blocks.size()) {
        job.task.report("Writing", double(first) / double(vectors.getRowCount()));
        forEachBlockInParallel(std::min(blockRows * blocks.size(), vectors.getRowCount() - first), blockRows,
                               [&](std::size_t begin, std::size_t end) {
                                   std::vector<float> values(vectors.getDimensionCount());
                                   for (std::size_t row = first + begin; row < first + end; ++row) {
                                       vectors.copyRow(row, values);
                                       format(row, values, blocks[begin / blockRows]);
                                   }
                               });
        for (std::string& block : blocks) {
            job.file.write(block);
            block.clear();
        }
    }
}

void writeSpaceSeparatedRows(const WriteJob& job) {
    writeRows(job, [&](std::size_t row, std::span<const float> values, std::string& out) {
        appendValues(values, ' ', out.append(job.words[row]) += ' ');
    });
}

std::string getLabelHeading(const RowInfo& rows) {
    return !rows.labelHeading.empty() ? rows.labelHeading : rows.findColumn("word") ? "row_label" : "word";
}

void appendValues(std::span<const float> values, char separator, std::string& out) {
    constexpr std::size_t longestValue = 24;
    const std::size_t start = out.size();
    out.resize(start + values.size() * longestValue);
    char* at = out.data() + start;
    for (const float value : values) {
        at = fmt::format_to(at, FMT_COMPILE("{}"), value);
        *at++ = separator;
    }
    at[-1] = '\n';
    out.resize(at - out.data());
}

} // namespace sparselens
