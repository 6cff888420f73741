#pragma once

#include <QList>

class QAction;
class QWidget;

namespace sparselens {

class LatticeSession;

/// Export and copy the figure, write each other format, and store the lattice in the project. They belong to `owner`.
QList<QAction*> makeLatticeExports(LatticeSession& session, QWidget& owner);

} // namespace sparselens
