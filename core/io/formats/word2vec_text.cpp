#include "core/io/formats/row_writer.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

void writeWord2VecText(const WriteJob& job) {
    job.file.write(fmt::format("{} {}\n", job.vectors.getRowCount(), job.vectors.getDimensionCount()));
    writeSpaceSeparatedRows(job);
}

} // namespace

extern const VectorFormat word2VecTextFormat{.name = "word2vec-text",
                                             .write = writeWord2VecText,
                                             .extension = ".vec",
                                             .title = "word2vec text",
                                             .spaceSupport = SpaceSupport::BeforeText};

} // namespace sparselens
