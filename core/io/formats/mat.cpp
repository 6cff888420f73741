#include "core/io/arrays/mat_writer.h"
#include "core/io/formats/vector_format.h"

namespace sparselens {
namespace {

void writeMatVectors(const WriteJob& job) {
    job.warnings.append_range(writeMat(job.file, job.vectors, job.task));
}

} // namespace

extern const VectorFormat matFormat{
    .name = "mat", .write = writeMatVectors, .extension = ".mat", .title = "MATLAB", .spaceSupport = std::nullopt};

} // namespace sparselens
