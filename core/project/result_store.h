#pragma once

#include "core/project/database.h"
#include "core/project/item.h"

namespace sparselens {

// The tables of results. Callers hold a transaction.

/// Records a result under `key`, if no intact one is there, without its arrays.
void insertMetadata(Database& database, const std::string& key, const Result& result, double seconds);
/// Adds the arrays to a result whose metadata is recorded.
void embedResult(Database& database, const std::string& key, const Result& result);

/// Unset if there is no such result, or if its metadata is corrupt.
std::optional<ResultMetadata> selectMetadata(Database& database, const std::string& key);
/// Reads an embedded result of a step with these settings. Throws Error if it is corrupt.
Result selectResult(Database& database, const std::string& key, const Json& stepSettings);

/// Deletes the results that no item references, and the chunks that no result references.
void deleteUnusedResults(Database& database);

} // namespace sparselens
