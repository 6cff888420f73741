#pragma once

#include "ui/shell/workspace/workspace.h"

#include <QDialog>

class QComboBox;

namespace sparselens {

/// Prompts for the vectors and format to export, and then for the path.
class ExportDialog : public QDialog {
    Q_OBJECT
public:
    ExportDialog(QWidget* parent, Workspace& workspace, ItemId selected);

    void accept() override;

private:
    Workspace& workspace_;
    QComboBox* item_;
    QComboBox* format_;
};

} // namespace sparselens
