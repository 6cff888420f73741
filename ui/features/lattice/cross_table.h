#pragma once

#include "ui/features/lattice/table_edits.h"

#include <QTableView>

namespace sparselens {

class CrossTableModel;

/// The scene's context. The selected concept shows as a rectangle of crosses, a heading or a cell selects its concept,
/// and a double click or Space sets or clears a cross. Its actions edit the table.
class CrossTable : public QTableView {
    Q_OBJECT
public:
    explicit CrossTable(LatticeSession& session);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addEditActions();
    void addSideActions(TableSide side, const QString& noun);
    void selectConceptForName(TableSide side, int index);
    void promptForName(const QString& title, const QString& start,
                       const std::function<void(const std::string&)>& named);

    LatticeSession& session_;
    CrossTableModel* model_;
};

} // namespace sparselens
