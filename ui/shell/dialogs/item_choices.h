#pragma once

#include "ui/shell/workspace/workspace.h"

#include <QComboBox>
#include <QListWidget>

namespace sparselens {

/// A combo box of the project's items that pass `filter`. Each entry's data is its id.
QComboBox* makeItemChoice(const Workspace& workspace, const std::function<bool(const Item&)>& filter, ItemId selected);
/// The same after a first entry for no item, whose id is 0.
QComboBox* makeOptionalItemChoice(const Workspace& workspace, const std::function<bool(const Item&)>& filter,
                                  ItemId selected, const QString& none);

/// A checkable, reorderable list of the project's items that pass a filter.
class ItemCheckList : public QListWidget {
public:
    /// Those that are `checked` come first.
    ItemCheckList(const Workspace& workspace, const QString& accessibleName,
                  const std::function<bool(const Item&)>& filter, const std::vector<ItemId>& checked, int lines);

    [[nodiscard]] std::vector<ItemId> getCheckedItems() const;

private:
    const Workspace& workspace_;
};

} // namespace sparselens
