#pragma once

#include "ui/shell/window/workbench.h"

#include <QTreeWidget>

namespace sparselens {

/// The project's items, each under its first input.
class LineageTree : public QTreeWidget {
    Q_OBJECT
public:
    explicit LineageTree(Workbench& workbench);

private:
    void showCatalogue();
    void describe(QTreeWidgetItem& row, const Item& item);
    void showSelection();
    void publishSelection();

    Workbench& workbench_;
    std::map<ItemId, QTreeWidgetItem*> rows_;
    bool updating_ = false;
};

} // namespace sparselens
