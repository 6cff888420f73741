#include "core/io/bytes/output.h"
#include "core/study/write_study.h"
#include "ui/features/studies/study_dialog.h"
#include "ui/plot/study_files.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QMainWindow>

namespace sparselens {
namespace {

void runAndOpenStudy(Workbench& workbench, const Study& study, const std::filesystem::path& directory) {
    const auto printAndOpen = [directory, &workbench](FinishedStudy finished) {
        workbench.getWorkspace().runJob(
            QObject::tr("Figures, tables and report"),
            [print = StudyPrint(std::move(finished))](Project&, const TaskContext& task) { return print.write(task); },
            [directory, &workbench](const std::vector<std::string>&) {
                workbench.openPath(directory / studyProjectName);
            });
    };
    workbench.getWorkspace().runJob(
        toQString(study.title), [=](Project&, const TaskContext& task) { return finishStudy(study, directory, task); },
        printAndOpen);
}

void askToRunStudy(Workbench& workbench, const std::filesystem::path& file) {
    auto* dialog =
        new StudyDialog(&workbench.getWindow(), workbench.getWorkspace().getJobs(), std::filesystem::absolute(file));
    QObject::connect(dialog, &StudyDialog::selected, &workbench,
                     [&](const Study& study, const std::filesystem::path& directory) {
                         runAndOpenStudy(workbench, study, directory);
                     });
    present(dialog);
}

void askToWriteStudy(Workbench& workbench) {
    promptForPath(
        &workbench.getWindow(),
        {QObject::tr("Write as a Study"), PathKind::NewFile, QObject::tr("Studies (*.toml)"), "study.toml"},
        [&](const std::filesystem::path& file) {
            workbench.getWorkspace().write(file, [file](Project& project, const TaskContext&) {
                writeFile(file, formatProjectAsStudy(project.getCatalogue(), file.stem().string(), file.parent_path()));
            });
        });
}

} // namespace

void addStudies(Workbench& workbench) {
    workbench.addAction({.id = "run-study", .text = QObject::tr("Run a St&udy…"), .startsGroup = true, .run = [&] {
                             promptForPath(
                                 &workbench.getWindow(),
                                 {QObject::tr("Run a Study"), PathKind::ExistingFile, QObject::tr("Studies (*.toml)")},
                                 [&](const std::filesystem::path& file) { askToRunStudy(workbench, file); });
                         }});
    workbench.addAction({.id = "write-study",
                         .text = QObject::tr("&Write the Project as a Study…"),
                         .enabled = [&] { return !workbench.getWorkspace().getCatalogue().empty(); },
                         .run = [&] { askToWriteStudy(workbench); }});
    workbench.openVectors = [&, otherwise = workbench.openVectors](const std::filesystem::path& path) {
        path.extension() == ".toml" ? askToRunStudy(workbench, path) : otherwise(path);
    };
}

} // namespace sparselens
