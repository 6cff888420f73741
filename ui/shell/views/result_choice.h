#pragma once

#include "ui/shell/workspace/workspace.h"

#include <QComboBox>

namespace sparselens {

/// Lists the results that a tab can show. Activating one selects it.
class ResultChoice : public QComboBox {
public:
    ResultChoice(Workspace& workspace, const QString& accessibleName, bool (*isListed)(const Item&));

    /// Rebuilds the list and switches to the selected result, else to one derived from the selected item, else keeps
    /// the current one, else takes the latest. Returns that result, or 0 if there is none.
    ItemId refresh();

private:
    Workspace& workspace_;
    bool (*isListed_)(const Item&);
};

} // namespace sparselens
