#include "ui/shell/window/lineage_tree.h"

#include "ui/shell/workspace/edits.h"
#include "ui/shell/workspace/item_text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/tables.h"
#include "ui/widgets/text.h"

#include <QDockWidget>
#include <QMenu>
#include <QScopedValueRollback>

namespace sparselens {
namespace {

ItemId getRowId(const QTreeWidgetItem* row) {
    return row->data(0, Qt::UserRole).toLongLong();
}

} // namespace

LineageTree::LineageTree(Workbench& workbench) : workbench_(workbench) {
    Workspace& workspace = workbench.getWorkspace();
    setAccessibleName(tr("Project items"));
    setHeaderHidden(true);
    setIndentation(14);
    padRows(*this, 8);
    setTextElideMode(Qt::ElideMiddle);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    setExpandsOnDoubleClick(false);
    setContextMenuPolicy(Qt::CustomContextMenu);

    connect(&workspace, &Workspace::catalogueChanged, this, &LineageTree::showCatalogue);
    connect(&workspace, &Workspace::filesChanged, this, &LineageTree::showCatalogue);
    connect(&workspace.getSelection(), &Selection::itemsChanged, this, &LineageTree::showSelection);
    connect(this, &QTreeWidget::itemSelectionChanged, this, &LineageTree::publishSelection);
    connect(this, &QTreeWidget::itemChanged, this, [this, &workspace](QTreeWidgetItem* row) {
        if (updating_)
            return;
        const std::string name = row->text(0).simplified().toStdString();
        name.empty() ? showCatalogue() : renameItem(workspace, getRowId(row), name);
    });
    connect(this, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { workbench_.getItemMenu().popup(viewport()->mapToGlobal(at)); });

    const auto hasItem = [&workspace] { return workspace.getSelectedItem() != nullptr; };
    workbench.addAction({.id = "rename",
                         .menu = Menu::Edit,
                         .text = tr("Re&name"),
                         .forItems = true,
                         .startsGroup = true,
                         .enabled = hasItem,
                         .run = [this, &workspace] {
                             parentWidget()->show();
                             editItem(rows_.at(workspace.getSelection().getItem()));
                         }});
    QAction* remove =
        workbench.addAction({.id = "delete",
                             .menu = Menu::Edit,
                             .text = tr("&Delete"),
                             .shortcut = QKeySequence::Delete,
                             .forItems = true,
                             .enabled = hasItem,
                             .run = [&workspace] { deleteItems(workspace, workspace.getSelection().getItems()); }});
    // The shortcut is active only in the tree, where its target is unambiguous.
    remove->setShortcutContext(Qt::WidgetShortcut);
    addAction(remove);
}

void LineageTree::showCatalogue() {
    const QScopedValueRollback guard(updating_, true);
    const Catalogue& catalogue = workbench_.getWorkspace().getCatalogue();
    // In reverse order, because deleting a row also deletes its children.
    for (auto row = rows_.end(); row != rows_.begin();) {
        if (!catalogue.contains((--row)->first)) {
            delete row->second;
            row = rows_.erase(row);
        }
    }
    for (const auto& [id, item] : catalogue) {
        QTreeWidgetItem*& row = rows_[id];
        if (!row) {
            QTreeWidgetItem* parent = item.inputs.empty() ? invisibleRootItem() : rows_.at(item.inputs.front());
            int index = parent->childCount();
            while (index > 0 && getRowId(parent->child(index - 1)) > id)
                --index;
            row = new QTreeWidgetItem;
            row->setData(0, Qt::UserRole, qlonglong(id));
            row->setFlags(row->flags() | Qt::ItemIsEditable);
            parent->insertChild(index, row);
            parent->setExpanded(true);
        }
        describe(*row, item);
    }
    showSelection();
}

void LineageTree::describe(QTreeWidgetItem& row, const Item& item) {
    const Workspace& workspace = workbench_.getWorkspace();
    const ItemKind kind = workbench_.getKind(item);
    QString icon = kind.icon;
    QStringList tip{toQString(item.name), kind.title, getShape(item)};
    if (!item.metadata) {
        icon = workspace.isRunning(item.id) ? "waiting" : "warning";
        tip.append(workspace.isRunning(item.id) ? tr("Running or waiting") : tr("Not finished"));
    } else if (workspace.hasMissingFile(item)) {
        icon = "warning";
        tip.append(tr("Its file was moved or changed"));
    }
    tip.removeAll({});
    row.setText(0, toQString(item.name));
    row.setToolTip(0, escapeToolTip(tip.join('\n')));
    // Setting an icon always counts as a change, which would reset a name that is being typed.
    if (row.data(0, Qt::UserRole + 1) != icon) {
        row.setData(0, Qt::UserRole + 1, icon);
        row.setIcon(0, loadIcon(icon));
    }
}

void LineageTree::showSelection() {
    const QScopedValueRollback guard(updating_, true);
    const Selection& selection = workbench_.getWorkspace().getSelection();
    if (const auto first = rows_.find(selection.getItem()); first != rows_.end() && selection.getItems().size() == 1)
        setCurrentItem(first->second, 0, QItemSelectionModel::NoUpdate);
    for (const auto& [id, row] : rows_)
        row->setSelected(std::ranges::count(selection.getItems(), id) > 0);
}

void LineageTree::publishSelection() {
    if (updating_)
        return;
    std::vector<ItemId> ids;
    for (const QTreeWidgetItem* row : selectedItems())
        ids.push_back(getRowId(row));
    ids.empty() ? showSelection() : workbench_.getWorkspace().getSelection().setItems(ids);
}

} // namespace sparselens
