#include "ui/shell/dialogs/item_choices.h"

#include "ui/shell/workspace/item_text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/text.h"

namespace sparselens {

QComboBox* makeItemChoice(const Workspace& workspace, const std::function<bool(const Item&)>& filter, ItemId selected) {
    auto* choice = new QComboBox;
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice->setMinimumContentsLength(22);
    for (const auto& [id, item] : workspace.getCatalogue()) {
        if (filter(item))
            choice->addItem(loadIcon(getIconName(item)), toQString(item.name), qlonglong(id));
    }
    choice->setCurrentIndex(std::max(0, choice->findData(qlonglong(selected))));
    return choice;
}

QComboBox* makeOptionalItemChoice(const Workspace& workspace, const std::function<bool(const Item&)>& filter,
                                  ItemId selected, const QString& none) {
    QComboBox* choice = makeItemChoice(workspace, filter, selected);
    choice->insertItem(0, none, qlonglong(0));
    choice->setCurrentIndex(std::max(0, choice->findData(qlonglong(selected))));
    return choice;
}

ItemCheckList::ItemCheckList(const Workspace& workspace, const QString& accessibleName,
                             const std::function<bool(const Item&)>& filter, const std::vector<ItemId>& checked,
                             int lines)
    : workspace_(workspace) {
    setAccessibleName(accessibleName);
    setIconSize({16, 16});
    setDragDropMode(QAbstractItemView::InternalMove);
    setToolTip(tr("Drag to change their order"));
    setFixedHeight(lines * fontMetrics().height());
    std::vector<ItemId> ids = checked;
    for (const auto& [id, candidate] : workspace.getCatalogue()) {
        if (filter(candidate) && std::ranges::count(checked, id) == 0)
            ids.push_back(id);
    }
    for (const ItemId id : ids) {
        const Item& listed = *workspace.getItem(id);
        auto* entry = new QListWidgetItem(loadIcon(getIconName(listed)), toQString(listed.name), this);
        entry->setData(Qt::UserRole, qlonglong(id));
        entry->setCheckState(std::ranges::count(checked, id) > 0 ? Qt::Checked : Qt::Unchecked);
    }
}

std::vector<ItemId> ItemCheckList::getCheckedItems() const {
    std::vector<ItemId> ids;
    for (int index = 0; index < count(); ++index) {
        const ItemId id = item(index)->data(Qt::UserRole).toLongLong();
        if (item(index)->checkState() == Qt::Checked && workspace_.getItem(id))
            ids.push_back(id);
    }
    return ids;
}

} // namespace sparselens
