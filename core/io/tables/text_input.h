#pragma once

#include "core/io/bytes/open_input.h"

namespace sparselens {

/// An opened file as text with "\n" or "\r\n" between lines and no byte-order mark. A workbook's sheet becomes CSV, a
/// row on each line. Throws Error, naming the file type, if it is not text.
InputStream toText(OpenedInput input, const TaskContext& task = {});

/// The whole of a text file, which may be compressed, as toText() gives it.
std::string readText(const std::filesystem::path& path, const TaskContext& task = {});

} // namespace sparselens
