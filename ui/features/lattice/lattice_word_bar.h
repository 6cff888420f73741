#pragma once

#include "ui/features/lattice/lattice_session.h"
#include "ui/shell/window/workbench.h"

class QLineEdit;

namespace sparselens {

/// Chooses the words of a model's lattice, as typed or from the selection. It is hidden while there is no model.
class LatticeWordBar : public QWidget {
public:
    LatticeWordBar(Workbench& workbench, LatticeSession& session);

private:
    void drawTypedWords();
    void showWords();

    Workbench& workbench_;
    LatticeSession& session_;
    QLineEdit* words_;
};

} // namespace sparselens
