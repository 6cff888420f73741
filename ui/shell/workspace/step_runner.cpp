#include "ui/shell/workspace/step_runner.h"

#include "core/project/lineage.h"
#include "core/steps/load/load_step.h"
#include "ui/shell/workspace/workspace.h"
#include "ui/widgets/text.h"

#include <QDir>
#include <QStandardPaths>

namespace sparselens {

void StepRunner::submit(const std::string& name, const Step& step, const std::vector<ItemId>& inputs) {
    const auto id = std::make_shared<ItemId>();
    workspace_.change(
        Workspace::tr("“%1” could not be added.").arg(toQString(name)),
        [=](Project& project) { *id = project.add(makeUniqueName(project.getCatalogue(), name), step, inputs); },
        [this, id] {
            if (const Item* added = workspace_.getItem(*id))
                enqueue(*added, false);
        });
}

void StepRunner::submitLater(const std::string& name, const std::function<Step()>& make,
                             const std::vector<ItemId>& inputs) {
    workspace_.getJobs().store(JobRunner::makeTask([make](const TaskContext&) { return make(); },
                                                   [=, this](const Step& step) { submit(name, step, inputs); }),
                               [this, name](const QString& message) {
                                   emit workspace_.failed(
                                       Workspace::tr("“%1” could not be added.").arg(toQString(name)), message);
                               });
}

void StepRunner::resume(ItemId id) {
    if (const Item* interrupted = workspace_.getItem(id); interrupted && !interrupted->metadata && !isRunning(id))
        enqueue(*interrupted, true);
}

void StepRunner::enqueue(const Item& item, bool keepIfFailed) {
    const ItemId id = item.id;
    const auto ended = [this, id, keepIfFailed, revision = workspace_.getSelection().getRevision()](const Job& job) {
        const bool finished = job.state == JobState::Finished;
        workspace_.reportFailure(job);
        workspace_.change(
            Workspace::tr("The project could not be saved."),
            [=](Project& project) {
                if (!finished && !keepIfFailed)
                    project.remove(id);
            },
            [=, this] {
                running_.erase(id);
                if (finished)
                    finish(id, revision);
                emit workspace_.catalogueChanged();
            });
    };
    const auto run = [project = workspace_.getProject(), id](const TaskContext& taskContext) {
        // Jobs run one at a time, so one file suffices, and abandoned checkpoints cannot accumulate.
        const QDir cache(QStandardPaths::writableLocation(QStandardPaths::CacheLocation));
        cache.mkpath(".");
        project->run(id, taskContext,
                     {.checkpointFile = cache.filePath("fit.checkpoint").toStdString(), .previewSeconds = 0.1});
    };
    // Nothing can depend on a file that was only just selected, so it need not be queued behind a fit.
    const bool isOpening = !keepIfFailed && item.step.kind == loadKind.name;
    running_[id] = workspace_.getJobs().enqueue(toQString(item.name), run, ended,
                                                isOpening ? JobKind::Opening : JobKind::Computing);
    emit workspace_.catalogueChanged();
}

void StepRunner::finish(ItemId id, std::size_t selectionRevision) {
    const Item* made = workspace_.getItem(id);
    if (!made || !made->metadata)
        return;
    const auto duplicate = std::ranges::find_if(workspace_.getCatalogue(), [&](const auto& entry) {
        const Item& other = entry.second;
        return other.id != id && other.metadata && other.metadata->key == made->metadata->key &&
               other.inputs == made->inputs &&
               std::ranges::equal(other.files, made->files, {}, &FileReference::path, &FileReference::path);
    });
    const bool isUsed = std::ranges::any_of(
        workspace_.getCatalogue(), [id](const auto& entry) { return std::ranges::count(entry.second.inputs, id) > 0; });
    if (duplicate != workspace_.getCatalogue().end() && !isUsed && made->note.empty()) {
        emit workspace_.noted(
            Workspace::tr("The project has this result already, as “%1”.").arg(toQString(duplicate->second.name)));
        workspace_.getSelection().setItem(duplicate->first);
        workspace_.change(Workspace::tr("The project could not be saved."),
                          [id](Project& project) { project.remove(id); });
        return;
    }
    const Item* selected = workspace_.getSelectedItem();
    const bool isBusyElsewhere =
        selected && selected->isSparse() && workspace_.getSelection().getRevision() != selectionRevision;
    if (!isBusyElsewhere || made->inputs.empty())
        workspace_.getSelection().setItem(id);
}

void StepRunner::cancelRemovedItems() {
    for (const auto& [id, job] : std::map(running_)) {
        if (!workspace_.getItem(id))
            workspace_.getJobs().cancel(job);
    }
}

} // namespace sparselens
