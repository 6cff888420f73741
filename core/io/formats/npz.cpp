#include "core/io/arrays/npy.h"
#include "core/io/formats/vector_format.h"

namespace sparselens {
namespace {

void writeNpzVectors(const WriteJob& job) {
    if (job.vectors.getSparse())
        writeSparseNpz(job.file, *job.vectors.getSparse());
    else
        writeSparseNpz(job.file, convertToSparse(job.vectors));
}

} // namespace

extern const VectorFormat npzFormat{
    .name = "npz", .write = writeNpzVectors, .extension = ".npz", .title = "SciPy sparse matrix, with a word list"};

} // namespace sparselens
