#include "core/io/formats/vector_format.h"
#include "core/io/tables/json_table.h"
#include "core/io/vectors/readers.h"

namespace sparselens {
namespace {

std::optional<LabelledRows> tryReadJson(OpenedInput& input, ReadJob& job) {
    const auto table = job.options.encoding == Encoding::Detect ? openJsonTable(input, job.task) : nullptr;
    return table ? std::optional(readTableVectors(*table, job)) : std::nullopt;
}

} // namespace

/// JSON and JSON Lines.
extern const VectorFormat jsonFormat{.name = "json", .read = tryReadJson};

} // namespace sparselens
