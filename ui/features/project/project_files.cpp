#include "ui/shell/window/workbench.h"
#include "ui/shell/workspace/recent_projects.h"
#include "ui/widgets/notice_bar.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QMainWindow>
#include <QMenu>

namespace sparselens {
namespace {

namespace fs = std::filesystem;

PathRequest makeProjectRequest(const QString& title, PathKind kind, const QString& stem = {}) {
    return {title, kind, QObject::tr("Sparselens projects (*%1)").arg(projectExtension), stem + projectExtension};
}

QString getProjectStem(const Workspace& workspace) {
    return workspace.getStorage().untitled ? QObject::tr("project") : toDisplayPath(workspace.getStorage().file.stem());
}

void askToSaveAs(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    promptForPath(&workbench.getWindow(),
                  makeProjectRequest(QObject::tr("Save Project As"), PathKind::NewFile, getProjectStem(workspace)),
                  [&workspace](const fs::path& file) {
                      workspace.change(QObject::tr("The project could not be saved there."),
                                       [file](Project& project) { project.saveAs(file); });
                  });
}

void savePortableCopy(Workspace& workspace, const fs::path& file) {
    const auto write = [file](Project& project, const TaskContext& taskContext) {
        return project.savePortableCopy(file, taskContext);
    };
    const auto report = [file, &workspace](const std::vector<fs::path>& missingFiles) {
        QStringList names;
        std::ranges::transform(missingFiles, std::back_inserter(names), toDisplayPath);
        if (names.empty())
            emit workspace.noted(QObject::tr("Wrote %1").arg(toDisplayPath(file)));
        else
            emit workspace.failed(
                QObject::tr("The copy has every result, but not these files, which have moved or changed."),
                names.join('\n'));
    };
    workspace.runJob(QObject::tr("Writing %1").arg(toDisplayPath(file.filename())), write, report);
}

void askToSavePortableCopy(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    promptForPath(&workbench.getWindow(),
                  makeProjectRequest(QObject::tr("Save Portable Copy"), PathKind::NewFile,
                                     getProjectStem(workspace) + "-portable"),
                  [&workspace](const fs::path& file) { savePortableCopy(workspace, file); });
}

void addRecentMenu(Workbench& workbench) {
    QMenu* menu = workbench.getMenu(Menu::File).addMenu(QObject::tr("&Recent Projects"));
    menu->setObjectName("recent");
    menu->setToolTipsVisible(true);
    const auto fill = [menu, &workbench](const std::vector<fs::path>& files) {
        menu->clear();
        for (const fs::path& file : files) {
            if (file != workbench.getWorkspace().getStorage().file) {
                menu->addAction(escapeCaption(getProjectTitle(file)), &workbench,
                                [file, &workbench] { workbench.openPath(file); })
                    ->setToolTip(escapeToolTip(toDisplayPath(file)));
            }
        }
        menu->setEnabled(!menu->isEmpty());
    };
    QObject::connect(&workbench.getMenu(Menu::File), &QMenu::aboutToShow, menu, [fill, &workbench] {
        workbench.getWorkspace().getJobs().store(
            JobRunner::makeTask([](const TaskContext&) { return getRecentProjects(); }, fill), {});
    });
}

void showStorageTrouble(Workbench& workbench) {
    const ProjectStorage& storage = workbench.getWorkspace().getStorage();
    if (storage.errorMessage.empty()) {
        workbench.getNoticeBar().removeNotice("storage");
        return;
    }
    const QString locationText = storage.file.empty()
                                     ? QObject::tr("Your work is only in memory now. Save it before you close.")
                                     : QObject::tr("Nothing is lost: your work goes on in an untitled copy.");
    workbench.getNoticeBar().postNotice("storage", NoticeBar::Tone::Warning,
                                        toQString(storage.errorMessage) + ". " + locationText,
                                        {workbench.makeActionButton("save-as", QObject::tr("Save As…"))});
}

} // namespace

void addProjectFiles(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    workbench.addAction({.id = "new-project",
                         .text = QObject::tr("&New Project"),
                         .shortcut = QKeySequence::New,
                         .startsGroup = true,
                         .run = [&] { workbench.confirmLeaveProject([&] { workspace.createProject(); }); }});
    workbench.addAction({.id = "open-project",
                         .text = QObject::tr("Open &Project…"),
                         .shortcut = QKeySequence("Ctrl+Shift+O"),
                         .run = [&] {
                             promptForPath(&workbench.getWindow(),
                                           makeProjectRequest(QObject::tr("Open Project"), PathKind::ExistingFile),
                                           [&](const fs::path& file) { workbench.openPath(file); });
                         }});
    addRecentMenu(workbench);
    workbench.addAction(
        {.id = "save", .text = QObject::tr("&Save"), .shortcut = QKeySequence::Save, .startsGroup = true, .run = [&] {
             if (workspace.getStorage().untitled)
                 askToSaveAs(workbench);
             else
                 emit workspace.noted(QObject::tr("Every change is saved as you make it."));
         }});
    workbench.addAction(
        {.id = "save-as", .text = QObject::tr("Save &As…"), .shortcut = QKeySequence("Ctrl+Shift+S"), .run = [&] {
             askToSaveAs(workbench);
         }});
    workbench.addAction({.id = "save-portable",
                         .text = QObject::tr("Save Portable &Copy…"),
                         .enabled = [&] { return !workspace.getCatalogue().empty(); },
                         .run = [&] { askToSavePortableCopy(workbench); }});
    QObject::connect(&workspace, &Workspace::catalogueChanged, &workbench, [&] { showStorageTrouble(workbench); });
}

} // namespace sparselens
