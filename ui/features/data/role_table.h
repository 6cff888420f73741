#pragma once

#include "ui/features/data/file_survey.h"

#include <QTableWidget>

namespace sparselens {

/// The first rows of a file, with a combo box for the role of each column above them.
class RoleTable : public QTableWidget {
    Q_OBJECT
public:
    RoleTable();

    void showColumns(const std::vector<PreviewColumn>& columns);

signals:
    void roleSelected(std::size_t column, ColumnRole role);
};

} // namespace sparselens
