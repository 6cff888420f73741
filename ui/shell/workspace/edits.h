#pragma once

#include "ui/shell/workspace/workspace.h"

namespace sparselens {

// Changes that can be undone.

void renameItem(Workspace& workspace, ItemId id, const std::string& name);
/// Also deletes their descendants.
void deleteItems(Workspace& workspace, const std::vector<ItemId>& ids);
/// An empty text removes the label.
void labelDimension(Workspace& workspace, DimensionRef dimension, const std::string& text);
/// Changes an item's labels, tags and notes as one undo step. `edit` runs in the background, on the annotations stored
/// at that time.
void annotateDimensions(Workspace& workspace, ItemId id, const QString& title,
                        const std::function<void(Annotations&)>& edit);

} // namespace sparselens
