#include "ui/features/data/role_table.h"

#include "ui/widgets/tables.h"

#include <QComboBox>
#include <QHeaderView>
#include <QStandardItemModel>

namespace sparselens {

RoleTable::RoleTable() {
    styleTable(*this, tr("First rows"));
    setSelectionMode(NoSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
}

void RoleTable::showColumns(const std::vector<PreviewColumn>& columns) {
    clear();
    setColumnCount(int(columns.size()));
    setRowCount(columns.empty() ? 0 : int(columns.front().cells.size()) + 1);
    const int maxWidth = 15 * fontMetrics().height();
    for (int index = 0; index < columnCount(); ++index) {
        const PreviewColumn& column = columns[index];
        setHorizontalHeaderItem(index, new QTableWidgetItem(column.heading));
        auto* roles = new QComboBox;
        roles->setAccessibleName(tr("Role of %1").arg(column.heading));
        roles->addItems({tr("Label"), tr("Vector"), tr("Picture"), tr("Metadata")});
        roles->setCurrentIndex(int(column.role));
        roles->setEnabled(!column.sourceColumns.empty());
        const bool isSingle = column.sourceColumns.size() == 1 && column.type != ColumnType::Vector;
        const auto* choices = qobject_cast<QStandardItemModel*>(roles->model());
        choices->item(int(ColumnRole::Label))->setEnabled(isSingle);
        choices->item(int(ColumnRole::Vector))
            ->setEnabled(column.type == ColumnType::Number || column.type == ColumnType::Vector);
        choices->item(int(ColumnRole::Picture))->setEnabled(isSingle && column.type != ColumnType::Number);
        connect(roles, &QComboBox::currentIndexChanged, this,
                [this, index](int role) { emit roleSelected(std::size_t(index), ColumnRole(role)); });
        setCellWidget(0, index, roles);
        setRowHeight(0, roles->sizeHint().height());

        int width = std::max(roles->sizeHint().width(), horizontalHeader()->sectionSizeHint(index));
        for (int row = 0; row < column.cells.size(); ++row) {
            setItem(row + 1, index, new QTableWidgetItem(column.cells[row]));
            if (row < 12)
                width = std::max(width,
                                 fontMetrics().horizontalAdvance(column.cells[row].left(60)) + fontMetrics().height());
        }
        setColumnWidth(index, std::min(width, maxWidth));
    }
}

} // namespace sparselens
