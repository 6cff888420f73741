#include "ui/shell/views/cell_editing.h"

#include "ui/shell/workspace/workspace.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <QTableView>

namespace sparselens {
namespace {

class CellEditingDelegate final : public QStyledItemDelegate {
public:
    explicit CellEditingDelegate(QTableView& table) : QStyledItemDelegate(&table), table_(table) {}

    /// Edits are saved asynchronously, so the previous row's dataChanged() can arrive while the next row is being
    /// edited. It must not reset the editor's text or selection.
    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        const auto* field = qobject_cast<QLineEdit*>(editor);
        if (!field || (!field->isModified() && field->text() != index.data(Qt::EditRole).toString()))
            QStyledItemDelegate::setEditorData(editor, index);
    }

    void commitOpenEditor() {
        if (QWidget* editor = table_.indexWidget(table_.currentIndex())) {
            emit commitData(editor);
            emit closeEditor(editor);
        }
    }

protected:
    /// Filters the events of the table and of its editors. The base class handles Return in a queued call, which would
    /// let the next keystrokes reach the previous editor.
    bool eventFilter(QObject* object, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key != Qt::Key_Return && key != Qt::Key_Enter)
            return object != &table_ && QStyledItemDelegate::eventFilter(object, event);
        const QModelIndex current = table_.currentIndex();
        const QPersistentModelIndex next = current.siblingAtRow(current.row() + 1);
        commitOpenEditor();
        if (next.isValid())
            table_.setCurrentIndex(next);
        return true;
    }

private:
    QTableView& table_;
};

} // namespace

void enableCellEditing(QTableView& table, Workspace& workspace) {
    auto* delegate = new CellEditingDelegate(table);
    table.setItemDelegate(delegate);
    table.installEventFilter(delegate);
    table.setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed |
                          QAbstractItemView::AnyKeyPressed);
    QObject::connect(&workspace, &Workspace::aboutToLeaveProject, delegate, &CellEditingDelegate::commitOpenEditor);
}

} // namespace sparselens
