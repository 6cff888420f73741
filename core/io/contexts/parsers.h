#pragma once

#include "core/io/contexts/read_context.h"
#include "core/io/tables/table.h"

namespace sparselens {

FormalContext parseConExp(const std::string& file, std::string_view text, std::vector<Warning>& warnings);
FormalContext parseFimi(const std::string& file, std::string_view text, std::vector<Warning>& warnings,
                        const TaskContext& task);
/// An object of `objects`, `attributes` and `rows`, which has each object's attributes as indices or names. Unset for
/// other JSON.
std::optional<FormalContext> parseJsonContext(const std::string& file, std::string_view text);
/// A cross table or pairs.
LoadedContext parseTableContext(const Table& table, const ContextOptions& options);

inline std::string formatLineLocation(std::size_t line) {
    return "line " + std::to_string(line);
}

/// Sorts and deduplicates the attributes pushed since the last row, and appends them as a row.
void endContextRow(IndexLists& rows);

} // namespace sparselens
