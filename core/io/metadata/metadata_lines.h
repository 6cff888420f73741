#pragma once

#include "core/base/task_context.h"
#include "core/data/row_info.h"

#include <filesystem>

namespace sparselens {

// Metadata beside a matrix or in a MODEL, as JSON Lines: an object for each row, with its label first.

/// Whether a list of words, one a line, would lose metadata or change a label.
bool needsMetadataLines(const RowInfo& rows);

/// Passes the text to `write` in pieces.
void writeMetadataLines(const RowInfo& rows, const std::function<void(std::string_view)>& write);

/// The rows of a list of words with their metadata. The file's label replaces a word that differs from it only in
/// white space. `types` are those of the metadata columns, or empty to infer them.
RowInfo readMetadataLines(const std::filesystem::path& file, const Lexicon& words, std::vector<ColumnType> types,
                          const TaskContext& task);

} // namespace sparselens
