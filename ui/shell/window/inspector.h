#pragma once

#include "ui/shell/window/workbench.h"

#include <QScrollArea>

class QLabel;
class QPlainTextEdit;
class QTextBrowser;

namespace sparselens {

/// The selected item's provenance and result, the user's note, and the command that reproduces it.
class Inspector : public QScrollArea {
    Q_OBJECT
public:
    explicit Inspector(Workbench& workbench);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showItem();
    void showDetails(const QString& markup);
    void showNote(const Item* item);
    void saveNote();

    Workbench& workbench_;
    QLabel* name_;
    QTextBrowser* detectedProperties_;
    QString markup_;
    QWidget* editors_;
    QPlainTextEdit* note_;
    QPlainTextEdit* command_;
    ItemId noteItem_ = 0;
    QTimer noteTimer_; ///< Runs while the note has changes that are not saved.
};

} // namespace sparselens
