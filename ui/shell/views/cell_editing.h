#pragma once

class QTableView;

namespace sparselens {

class Workspace;

/// Gives `table` a spreadsheet's keyboard behavior: typing edits the current cell, and Return commits it and moves to
/// the next row. An open editor is committed when the project is closed.
void enableCellEditing(QTableView& table, Workspace& workspace);

} // namespace sparselens
