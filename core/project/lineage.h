#pragma once

#include "core/project/item.h"
#include "core/steps/common/input_identity.h"

namespace sparselens {

/// For each of a model's views, the item with exactly the vectors that were fitted, or 0 if the project has none.
std::vector<ItemId> findViewSources(const Catalogue& catalogue, const Item& model);

/// The nearest dense vectors that an item was derived from. For an imported model, those that it was fitted to.
std::vector<ItemId> findDenseSources(const Catalogue& catalogue, const Item& item);

/// An item's settings, with the current paths of its input files.
Json getCurrentSettings(const Item& item);

/// The current name, labels and colour of each of an item's inputs, for applyInputIdentities().
std::vector<InputIdentity> listInputIdentities(const Catalogue& catalogue, const Item& item);

/// `name`, or "name (2)" and so on if an item has it.
std::string makeUniqueName(const Catalogue& catalogue, const std::string& name);

/// Shell commands, one per line, that reproduce an item from the files at the root of its lineage. Throws Error if a
/// step is of an unknown kind.
std::string formatRepeatCommands(const Catalogue& catalogue, ItemId id);

} // namespace sparselens
