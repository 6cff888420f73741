#pragma once

#include "core/base/task_context.h"
#include "core/data/embedding.h"

#include <array>

namespace sparselens {

enum class Pooling { Mean, Max };
inline constexpr std::array<std::string_view, 2> poolingNames{"mean", "max"};

/// One row for each label, in order of first appearance: the element-wise mean or maximum of its rows.
/// On per-image features these are CNN-Mean and CNN-Max. Means are summed in double. Sparse rows stay sparse
/// while over half of the values are zero.
Embedding poolRows(const Embedding& rows, Pooling pooling, const TaskContext& task = {});

/// The rows that have a value in the column, with that value as their label. Their labels become metadata. Throws Error
/// about `source` if there is no such column.
Embedding labelByColumn(const Embedding& vectors, const std::string& column, const std::string& source);

} // namespace sparselens
