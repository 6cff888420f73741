#pragma once

#include "ui/features/lattice/lattice_session.h"
#include "ui/shell/window/workbench.h"

class QBoxLayout;
class QLabel;
class QLineEdit;

namespace sparselens {

class LatticeCanvas;

/// The Lattice tab: what to draw, the diagram, and beside it the cross table, implications and the selected concept.
class LatticeView : public QWidget {
    Q_OBJECT
public:
    LatticeView(Workbench& workbench, LatticeSession& session);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QBoxLayout* makeDiagramBar();
    QList<QAction*> makeStyleActions();
    QWidget* makeSide();
    void findNext();
    void showState();
    void showWhatIsNeeded();
    void showTooLarge();

    Workbench& workbench_;
    LatticeSession& session_;
    LatticeCanvas* canvas_;
    EmptyState* diagramState_;
    EmptyState* state_ = nullptr;
    QWidget* words_;
    QLineEdit* search_;
    QLabel* summary_;
    QLabel* legend_;
    QTimer slowTimer_; ///< Triggers the busy message of a slow lattice, which can then be cancelled.
};

} // namespace sparselens
