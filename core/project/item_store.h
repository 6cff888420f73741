#pragma once

#include "core/project/database.h"
#include "core/project/item.h"

namespace sparselens {

// The tables of items. Callers hold a transaction.

ItemId insertItem(Database& database, const std::string& name, const Step& step, std::span<const ItemId> inputs);
/// Stores each path twice: relative to `projectFile`, for when the whole directory moves, and absolute, for when only
/// the project file moves.
void updateFiles(Database& database, const std::filesystem::path& projectFile, ItemId item,
                 std::span<const FileReference> files);

void updateAnnotations(Database& database, ItemId id, const Annotations& annotations);
/// Includes items marked as deleted. Throws Error if there is none.
Item selectItem(Database& database, ItemId id);
Catalogue selectCatalogue(Database& database, bool withDeleted = false);

/// Marks an item and its descendants as deleted, and returns the newly marked items.
std::vector<ItemId> markDeleted(Database& database, ItemId id);
/// Clears the deleted mark of an item and its ancestors.
void unmarkDeleted(Database& database, ItemId id);
void deleteMarkedItems(Database& database);

} // namespace sparselens
