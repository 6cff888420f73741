#pragma once

#include "app/cli/command.h"
#include "core/io/write_vectors.h"

namespace sparselens {

/// Where a command writes vectors, and in which format.
class VectorsOutput {
public:
    /// `names` is "OUT" or "-o,--output".
    void declare(Arguments& arguments, const std::string& names);
    /// Throws UsageError if the format cannot be determined, or what the output guard throws. Call it before any work.
    void check(Session& session);
    /// Writes the result's vectors. The CommandOutput has its report, with `files` and `format`.
    CommandOutput write(const Result& result, Session& session);

private:
    std::filesystem::path path_;
    std::optional<std::size_t> formatIndex_; ///< In listOutputFormats(), if --format is specified.
    const VectorFormat* format_ = nullptr;   ///< check() sets it.
};

} // namespace sparselens
