#pragma once

#include "ui/shell/workspace/space.h"

class QWidget;

namespace sparselens {

// Import and export of a space's labels, with their tags and notes. Each change is one undo step.

void promptLabelExport(QWidget* parent, Workspace& workspace, const SpacePtr& space);
/// The file's entries replace those of the same dimensions.
void promptLabelImport(QWidget* parent, Workspace& workspace, const SpacePtr& space);
/// To the matching dimensions that have none yet.
void transferLabels(Workspace& workspace, ItemId from, const SpacePtr& space);

} // namespace sparselens
