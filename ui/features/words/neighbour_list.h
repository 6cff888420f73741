#pragma once

#include "ui/shell/workspace/space.h"

#include <QTableWidget>

namespace sparselens {

/// The selected word's nearest neighbours in one space. Activating one selects it.
class NeighbourList : public QTableWidget {
    Q_OBJECT
public:
    NeighbourList(Workspace& workspace, SpaceLoader& loader, const QString& title);

private:
    void showTitle();
    void ask();
    void showMessage(const QString& message);
    void showNeighbours(const Ranking& neighbours);

    Workspace& workspace_;
    SpaceLoader& loader_;
    LatestTaskRunner query_;
    LatestTaskRunner pictures_;
};

} // namespace sparselens
