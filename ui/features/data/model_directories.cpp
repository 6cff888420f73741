#include "core/io/model_directory.h"
#include "ui/features/data/vector_files.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QMainWindow>

namespace sparselens {
namespace {

void askToImportModel(Workbench& workbench) {
    promptForPath(
        &workbench.getWindow(), {QObject::tr("Import a MODEL Directory"), PathKind::Directory},
        [&workbench](const std::filesystem::path& directory) { loadPath(workbench.getWorkspace(), directory); });
}

void askToExportModel(Workbench& workbench) {
    const Item& model = *workbench.getComparison().getModel();
    const QString name = makeFileStem(toQString(model.name));
    const auto selected = [&workbench, id = model.id,
                           settings = model.step.settings](const std::filesystem::path& directory) {
        workbench.getWorkspace().write(directory, [=](Project& project, const TaskContext& task) {
            project.makeOutputGuard().checkModel(directory);
            writeModel(directory, *project.getResult(id, task)->model, settings, task);
        });
    };
    promptForPath(&workbench.getWindow(), {QObject::tr("Export as a MODEL Directory"), PathKind::NewFile, {}, name},
                  selected);
}

} // namespace

void addModelDirectories(Workbench& workbench) {
    workbench.addAction({.id = "import-model",
                         .menu = Menu::Model,
                         .text = QObject::tr("&Import MODEL Directory…"),
                         .startsGroup = true,
                         .run = [&] { askToImportModel(workbench); }});
    workbench.addAction({.id = "export-model",
                         .menu = Menu::Model,
                         .text = QObject::tr("E&xport MODEL Directory…"),
                         .forItems = true,
                         .enabled = [&] { return workbench.getComparison().getModel() != nullptr; },
                         .run = [&] { askToExportModel(workbench); }});
}

} // namespace sparselens
