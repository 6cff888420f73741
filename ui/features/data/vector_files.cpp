#include "ui/features/data/vector_files.h"

#include "core/io/file_name.h"
#include "core/steps/load/load_step.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/prompts.h"

#include <QMainWindow>

namespace sparselens {

void loadPath(Workspace& workspace, const std::filesystem::path& path) {
    workspace.submitLater(deriveNameFromPath(path), [path] { return loadStep({std::filesystem::absolute(path)}); });
}

void addVectorFiles(Workbench& workbench) {
    workbench.addAction({.id = "open-vectors",
                         .text = QObject::tr("&Open Vectors…"),
                         .shortcut = QKeySequence::Open,
                         .icon = "open",
                         .toolbarText = QObject::tr("Open Vectors"),
                         .run = [&workbench] {
                             promptForPath(
                                 &workbench.getWindow(), {QObject::tr("Open Vectors"), PathKind::ExistingFiles},
                                 [&workbench](const std::filesystem::path& path) { workbench.openPath(path); });
                         }});
}

} // namespace sparselens
