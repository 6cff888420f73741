#include "ui/shell/window/workbench.h"
#include "ui/shell/workspace/edits.h"
#include "ui/widgets/notice_bar.h"
#include "ui/widgets/text.h"

namespace sparselens {
namespace {

/// Unfinished items that are not running here. While another window has the project open, they may be its jobs.
std::vector<ItemId> findInterruptedRuns(const Workspace& workspace) {
    std::vector<ItemId> ids;
    for (const auto& [id, item] : workspace.getCatalogue()) {
        if (!item.metadata && !workspace.isRunning(id) && !workspace.getStorage().shared)
            ids.push_back(id);
    }
    return ids;
}

void promptToResumeRuns(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    const std::vector<ItemId> ids = findInterruptedRuns(workspace);
    if (ids.empty()) {
        workbench.getNoticeBar().removeNotice("interrupted");
        return;
    }
    const auto damaged = std::ranges::find_if(ids, [&](ItemId id) { return !workspace.getItem(id)->damage.empty(); });
    const Item& item = *workspace.getItem(damaged == ids.end() ? ids.front() : *damaged);
    const QString first = toQString(item.name);
    workbench.getNoticeBar().postNotice(
        "interrupted", NoticeBar::Tone::Warning,
        !item.damage.empty() ? QObject::tr("“%1” is damaged: %2.").arg(first, toQString(item.damage))
        : ids.size() == 1
            ? QObject::tr("The run “%1” was interrupted.").arg(first)
            : QObject::tr("%1 runs were interrupted, among them “%2”.").arg(QString::number(ids.size()), first),
        {{QObject::tr("Run Again"),
          [ids, &workspace] { std::ranges::for_each(ids, [&](ItemId id) { workspace.resume(id); }); }},
         {QObject::tr("Discard"), [ids, &workspace] { deleteItems(workspace, ids); }}});
}

void cancelFirstJob(JobRunner& runner) {
    const auto first = std::ranges::find_if(runner.getJobs(), [](const auto& entry) { return !entry.second.isOver(); });
    if (first != runner.getJobs().end())
        runner.cancel(first->first);
}

} // namespace

void addRuns(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    workbench.addAction(
        {.id = "run-again",
         .menu = Menu::Model,
         .text = QObject::tr("&Run Again with Changes…"),
         .shortcut = QKeySequence("Ctrl+Shift+R"),
         .icon = "again",
         .toolbarText = QObject::tr("Run Again"),
         .forItems = true,
         .startsGroup = true,
         .enabled =
             [&] { return workspace.getSelectedItem() && workbench.getKind(*workspace.getSelectedItem()).runAgain; },
         .run = [&] { workbench.getKind(*workspace.getSelectedItem()).runAgain(*workspace.getSelectedItem()); }});
    QAction* cancel = workbench.addAction({.id = "cancel-job",
                                           .menu = Menu::Model,
                                           .text = QObject::tr("&Cancel the Running Job"),
                                           .shortcut = QKeySequence("Ctrl+."),
                                           .run = [&] { cancelFirstJob(workspace.getJobs()); }});
    cancel->setEnabled(false);
    QObject::connect(&workspace.getJobs(), &JobRunner::jobsChanged, cancel,
                     [cancel, &workspace] { cancel->setEnabled(workspace.getJobs().countUnfinishedJobs() > 0); });
    QObject::connect(&workspace, &Workspace::catalogueChanged, &workbench, [&] { promptToResumeRuns(workbench); });
}

} // namespace sparselens
