#pragma once

#include "core/base/error.h"
#include "core/base/task_context.h"
#include "core/data/embedding.h"
#include "core/io/bytes/output.h"

namespace sparselens {

/// Writes a version 5 MATLAB file with `vectors` (single, or sparse double) and `words` (a column of cells).
std::vector<Warning> writeMat(OutputFile& file, const Embedding& vectors, const TaskContext& task);

} // namespace sparselens
