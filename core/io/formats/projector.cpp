#include "core/io/formats/row_writer.h"

namespace sparselens {
namespace {

void writeProjectorVectors(const WriteJob& job) {
    writeRows(job,
              [](std::size_t, std::span<const float> values, std::string& out) { appendValues(values, '\t', out); });
}

} // namespace

extern const VectorFormat projectorFormat{.name = "projector",
                                          .write = writeProjectorVectors,
                                          .extension = ".tsv",
                                          .title = "Embedding Projector vectors and metadata"};

} // namespace sparselens
