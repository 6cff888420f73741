#include "core/io/formats/row_writer.h"

namespace sparselens {

extern const VectorFormat gloveFormat{.name = "glove",
                                      .write = writeSpaceSeparatedRows,
                                      .extension = ".txt",
                                      .title = "GloVe text",
                                      .spaceSupport = SpaceSupport::BeforeText};

} // namespace sparselens
