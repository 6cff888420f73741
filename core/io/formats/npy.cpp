#include "core/io/arrays/npy.h"
#include "core/io/formats/row_writer.h"

namespace sparselens {
namespace {

void writeNpyVectors(const WriteJob& job) {
    job.file.write(formatNpyHeader("<f4", {job.vectors.getRowCount(), job.vectors.getDimensionCount()}));
    if (!job.vectors.getDense())
        return writeRows(job,
                         [](std::size_t, std::span<const float> values, std::string& out) { out += getBytes(values); });
    constexpr std::size_t blockBytes = 16 << 20;
    const std::string_view bytes = getBytes(job.vectors.getDense()->getValues());
    for (std::size_t offset = 0; offset < bytes.size(); offset += blockBytes) {
        job.task.report("Writing", double(offset) / double(bytes.size()));
        job.file.write(bytes.substr(offset, blockBytes));
    }
}

} // namespace

extern const VectorFormat npyFormat{
    .name = "npy", .write = writeNpyVectors, .extension = ".npy", .title = "NumPy array, with a word list"};

} // namespace sparselens
