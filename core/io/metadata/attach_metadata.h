#pragma once

#include "core/base/error.h"
#include "core/base/task_context.h"
#include "core/data/row_info.h"

#include <filesystem>

namespace sparselens {

struct AttachOptions {
    std::filesystem::path file; ///< A table with a header.
    /// Its column that matches the rows' column of the same name, or else their labels. If it is empty, a column that
    /// matches most labels is the key; without one, the table's rows are matched by position.
    std::string keyColumn = {};
    std::string labelColumn = {}; ///< Names the rows if they are only numbered.
    std::string pictureColumn = {};
};

/// How rows relate to the file that they were read from.
struct RowOrigin {
    std::vector<std::size_t> sourceRows = {}; ///< The index of each row in the file. Empty: they are its first rows.
    std::optional<std::size_t> sourceRowCount = {}; ///< Unset if the file was not read to its end.
    bool isNumbered = false;                        ///< Whether the labels are only row numbers.
};

struct AttachResult {
    std::string description; ///< E.g. metadata matched by column "Word"
    std::vector<Warning> warnings = {};
};

/// Adds the table's columns to `rows`. Throws Error if its rows cannot be matched.
AttachResult attachMetadata(RowInfo& rows, const RowOrigin& origin, const AttachOptions& options,
                            const TaskContext& task);

} // namespace sparselens
