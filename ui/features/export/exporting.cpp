#include "ui/features/export/exporter.h"
#include "ui/shell/window/workbench.h"

#include <QMainWindow>

namespace sparselens {

void addExporter(Workbench& workbench) {
    new Exporter(workbench.getWindow(), workbench.getWorkspace());
}

} // namespace sparselens
