#pragma once

#include "core/base/task_context.h"
#include "core/data/row_info.h"
#include "core/io/bytes/output.h"

#include <nlohmann/json_fwd.hpp>

namespace sparselens {

// A MODEL's metadata.jsonl, and the entry "metadata" of its run.json, which has the columns' types and a checksum.

void addMetadataFile(OutputSet& output, const RowInfo& rows, nlohmann::json& run);

/// `words` alone if `run` has no such entry.
RowInfo readMetadataFile(const std::filesystem::path& directory, const nlohmann::json& run, Lexicon words,
                         const TaskContext& task);

} // namespace sparselens
