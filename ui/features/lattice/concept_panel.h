#pragma once

#include "ui/features/lattice/lattice_session.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace sparselens {

/// The extent and intent of the selected concept, or of the join and the meet of two. In a walk, it opens neighbours.
class ConceptPanel : public QWidget {
    Q_OBJECT
public:
    explicit ConceptPanel(LatticeSession& session);

private:
    struct Listed;

    void ask();
    void list(const Listed& listed);

    LatticeSession& session_;
    LatestTaskRunner query_;
    QLabel* hint_;
    QTreeWidget* tree_;
    QWidget* walkButtons_;
};

} // namespace sparselens
