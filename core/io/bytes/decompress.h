#pragma once

#include "core/io/bytes/input_stream.h"

namespace sparselens {

/// "gzip", "xz", "bzip2" or "zstd", by signature; empty for anything else.
std::string_view getCompression(InputStream& input);

/// The contents of a stream that getCompression() recognises.
InputStream openDecompressedStream(InputStream input);

} // namespace sparselens
