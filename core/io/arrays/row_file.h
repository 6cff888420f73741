#pragma once

#include "core/data/disk_rows.h"
#include "core/io/arrays/raw_array.h"

namespace sparselens {

/// Reads rows of `width` elements stored contiguously from offset `start`. Row i is the file's `kept[i]`, or its row i
/// if `kept` is empty, and one read then fills all of its output with the rows from i on.
std::shared_ptr<const DiskRows::File> openRowFile(const FileRegion& start, ElementType type, std::size_t width,
                                                  std::vector<std::size_t> kept);

} // namespace sparselens
