#pragma once

class QString;
class QTableView;
class QTreeView;

namespace sparselens {

/// Applies the application's table style: whole rows of uniform height, no grid, and Tab moves the focus out.
void styleTable(QTableView& table, const QString& accessibleName);

/// Makes rows `pixels` higher than their text, in the tree's current font.
void padRows(QTreeView& tree, int pixels);

} // namespace sparselens
