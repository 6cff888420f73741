#pragma once

#include "core/project/project.h"
#include "ui/shell/jobs/job_runner.h"
#include "ui/shell/workspace/input_file_monitor.h"
#include "ui/shell/workspace/selection.h"
#include "ui/shell/workspace/state_store.h"
#include "ui/shell/workspace/step_runner.h"

#include <QUndoStack>

namespace sparselens {

/// The open project for the GUI thread. Getters return immediately from a snapshot. Changes go to the project in the
/// background, and a signal follows when they are on disk.
class Workspace : public QObject {
    Q_OBJECT
public:
    Workspace();

    JobRunner& getJobs() { return jobs_; }
    Selection& getSelection() { return selection_; }
    QUndoStack& undoStack() { return undoStack_; }
    /// For background work. Its calls block on disk I/O, so never make them on the GUI thread.
    [[nodiscard]] const std::shared_ptr<Project>& getProject() const { return project_; }

    [[nodiscard]] const Catalogue& getCatalogue() const { return catalogue_; }
    [[nodiscard]] const ProjectStorage& getStorage() const { return storage_; }
    /// Null if there is none. Valid until the next catalogueChanged().
    [[nodiscard]] const Item* getItem(ItemId id) const;
    [[nodiscard]] const Item* getSelectedItem() const { return getItem(selection_.getItem()); }
    /// Those of the selected items that have vectors.
    [[nodiscard]] std::vector<ItemId> getSelectedVectors() const;

    /// Each cancels the running jobs, which can be resumed when their project is reopened.
    void createProject();
    /// On failure, the current project stays open. `opened` receives whether it succeeded.
    void openProject(const std::filesystem::path& file, const std::function<void(bool)>& opened = {});
    /// Stops the jobs and leaves the project to be closed.
    void close();

    /// Queues a job that is not a step. `done` receives the result of `work`; a failure is reported to the user.
    template <class Work, class Done>
    void runJob(const QString& title, Work work, Done done) {
        const auto value = std::make_shared<std::invoke_result_t<Work, Project&, const TaskContext&>>();
        jobs_.enqueue(
            title,
            [value, work = std::move(work), project = project_](const TaskContext& taskContext) {
                *value = work(*project, taskContext);
            },
            [this, value, done = std::move(done)](const Job& job) {
                reportFailure(job);
                if (job.state == JobState::Finished)
                    done(std::move(*value));
            });
    }
    /// Reports the job's error to the user if it failed.
    void reportFailure(const Job& job);
    /// Queues a job that writes `file` from the project, and reports the outcome to the user. It refuses to replace one
    /// of the project's inputs. For a directory, `work` must check its files with Project::makeOutputGuard().
    void write(const std::filesystem::path& file, std::function<void(Project&, const TaskContext&)> work);

    /// Makes a change in the background. `done` runs once the snapshot includes it. `title` is the title of any error
    /// message.
    void change(const QString& title, std::function<void(Project&)> work, std::function<void()> done = {});
    /// Takes a new snapshot, which also includes other windows' changes, and checks the input files.
    void refresh();

    // Forwarded to StepRunner.
    void submit(const std::string& name, const Step& step, const std::vector<ItemId>& inputs = {}) {
        steps_.submit(name, step, inputs);
    }
    void submitLater(const std::string& name, const std::function<Step()>& make,
                     const std::vector<ItemId>& inputs = {}) {
        steps_.submitLater(name, make, inputs);
    }
    void resume(ItemId id) { steps_.resume(id); }
    [[nodiscard]] bool isRunning(ItemId id) const { return steps_.isRunning(id); }

    // Forwarded to InputFileMonitor.
    [[nodiscard]] FileStatus getFileStatus(const FileReference& file) const { return inputFiles_.getFileStatus(file); }
    [[nodiscard]] bool hasMissingFile(const Item& item) const { return inputFiles_.hasMissingFile(item); }

    // Forwarded to StateStore.
    [[nodiscard]] Json getState(const std::string& key) const { return stateStore_.getState(key); }
    void setState(const std::string& key, const Json& value) { stateStore_.setState(key, value); }
    void setViewState(const std::string& key, const Json& value) { stateStore_.setViewState(key, value); }

signals:
    /// Emitted before the project closes; slots may still modify it.
    void aboutToLeaveProject();
    /// Emitted after the catalogueChanged() of a newly opened project. Restore state here.
    void projectOpened();
    void catalogueChanged();
    /// The status or path of an input file changed.
    void filesChanged();
    void failed(const QString& title, const QString& message);
    void noted(const QString& message);

private:
    struct Opened;

    void adopt(Opened opened);
    void show(Catalogue catalogue, ProjectStorage storage);

    JobRunner jobs_; ///< Declared first, so that it is destroyed last and waits for the remaining work.
    Selection selection_;
    QUndoStack undoStack_;
    InputFileMonitor inputFiles_{jobs_};
    std::shared_ptr<Project> project_;
    std::size_t generation_ = 0; ///< Incremented for each project, so that callbacks for an earlier one are discarded.
    Catalogue catalogue_;
    ProjectStorage storage_;
    StateStore stateStore_{*this};
    StepRunner steps_{*this};
};

} // namespace sparselens
