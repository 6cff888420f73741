#include "ui/shell/window/workbench.h"
#include "ui/widgets/notice_bar.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QMainWindow>

namespace sparselens {
namespace {

struct LostFile {
    const Item* item;
    std::size_t index;
    FileStatus status;

    [[nodiscard]] const std::filesystem::path& getPath() const { return item->files[index].path; }
};

std::optional<LostFile> getLostFile(const Workspace& workspace, const Item* item) {
    for (std::size_t index = 0; item && index < item->files.size(); ++index) {
        if (const FileStatus status = workspace.getFileStatus(item->files[index]); status != FileStatus::Unchanged)
            return LostFile{item, index, status};
    }
    return std::nullopt;
}

/// A missing file that the project requires, preferably one of the current vectors.
std::optional<LostFile> findNeededFile(Workbench& workbench) {
    const Workspace& workspace = workbench.getWorkspace();
    if (const Item* dense = workbench.getComparison().getDenseLoader().getItem();
        dense && workspace.hasMissingFile(*dense))
        return getLostFile(workspace, dense);
    for (const auto& entry : workspace.getCatalogue()) {
        if (workspace.hasMissingFile(entry.second))
            return getLostFile(workspace, &entry.second);
    }
    return std::nullopt;
}

std::optional<LostFile> findFileToLocate(Workbench& workbench) {
    const auto selected = getLostFile(workbench.getWorkspace(), workbench.getWorkspace().getSelectedItem());
    return selected ? selected : findNeededFile(workbench);
}

void askToLocate(Workbench& workbench, const LostFile& lost) {
    Workspace& workspace = workbench.getWorkspace();
    const bool isDirectory = lost.item->isModel();
    promptForPath(&workbench.getWindow(),
                  {QObject::tr("Locate %1").arg(toDisplayPath(lost.getPath().filename())),
                   isDirectory ? PathKind::Directory : PathKind::ExistingFile},
                  [&workspace, id = lost.item->id, index = lost.index](const std::filesystem::path& path) {
                      workspace.change(
                          QObject::tr("That is not the same file."),
                          [=](Project& project) { project.relocate(id, index, path); },
                          [&workspace] { workspace.refresh(); });
                  });
}

void showLostFile(Workbench& workbench) {
    const auto lost = findNeededFile(workbench);
    if (!lost) {
        workbench.getNoticeBar().removeNotice("lost-file");
        return;
    }
    const QString problem = lost->status == FileStatus::Missing ? QObject::tr("%1 is no longer there.")
                                                                : QObject::tr("%1 has changed since it was added.");
    const auto locate = [&workbench] {
        if (const auto file = findNeededFile(workbench))
            askToLocate(workbench, *file);
    };
    workbench.getNoticeBar().postNotice("lost-file", NoticeBar::Tone::Warning,
                                        problem.arg(toDisplayPath(lost->getPath())) +
                                            QObject::tr(" What was made from it is safe."),
                                        {{QObject::tr("Locate…"), locate}});
}

} // namespace

void addLocating(Workbench& workbench) {
    workbench.addAction({.id = "locate",
                         .text = QObject::tr("&Locate Moved File…"),
                         .forItems = true,
                         .startsGroup = true,
                         .enabled = [&] { return findFileToLocate(workbench).has_value(); },
                         .run = [&] { askToLocate(workbench, *findFileToLocate(workbench)); }});
    for (const auto changed : {&Workspace::filesChanged, &Workspace::catalogueChanged})
        QObject::connect(&workbench.getWorkspace(), changed, &workbench, [&] { showLostFile(workbench); });
}

} // namespace sparselens
