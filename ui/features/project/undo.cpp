#include "ui/shell/window/workbench.h"

#include <QMainWindow>
#include <QMenu>

namespace sparselens {

void addUndo(Workbench& workbench) {
    QUndoStack& stack = workbench.getWorkspace().undoStack();
    QAction* undo = stack.createUndoAction(&workbench.getWindow(), QObject::tr("&Undo"));
    QAction* redo = stack.createRedoAction(&workbench.getWindow(), QObject::tr("&Redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    workbench.getMenu(Menu::Edit).addActions({undo, redo});
}

} // namespace sparselens
