#include "ui/shell/workspace/workspace.h"

#include "ui/shell/workspace/recent_projects.h"
#include "ui/widgets/text.h"

namespace sparselens {

struct Workspace::Opened {
    std::shared_ptr<Project> project;
    Catalogue catalogue = {};
    ProjectStorage storage = {};
    std::map<std::string, Json> state = {};
};

Workspace::Workspace() : project_(std::make_shared<Project>(getUntitledDirectory())) {
    connect(&inputFiles_, &InputFileMonitor::filesChanged, this, &Workspace::filesChanged);
}

const Item* Workspace::getItem(ItemId id) const {
    const auto found = catalogue_.find(id);
    return found == catalogue_.end() ? nullptr : &found->second;
}

std::vector<ItemId> Workspace::getSelectedVectors() const {
    std::vector<ItemId> ids = selection_.getItems();
    std::erase_if(ids, [this](ItemId id) { return !getItem(id) || !getItem(id)->hasVectors(); });
    return ids;
}

void Workspace::createProject() {
    adopt({std::make_shared<Project>(getUntitledDirectory())});
}

void Workspace::openProject(const std::filesystem::path& file, const std::function<void(bool)>& opened) {
    const auto open = [file, current = storage_.file](const TaskContext&) -> std::optional<Opened> {
        if (std::error_code error; std::filesystem::equivalent(file, current, error))
            return std::nullopt;
        const auto project = std::make_shared<Project>(file, getUntitledDirectory());
        return Opened{project, project->getCatalogue(), project->getStorage(), project->getState()};
    };
    const auto succeeded = [this, opened](std::optional<Opened> other) {
        if (other)
            adopt(std::move(*other));
        if (opened)
            opened(true);
    };
    jobs_.store(JobRunner::makeTask(open, succeeded), [this, opened](const QString& message) {
        emit failed(tr("The project could not be opened."), message);
        if (opened)
            opened(false);
    });
}

void Workspace::close() {
    emit aboutToLeaveProject();
    ++generation_;
    steps_.clearRunningItems();
    jobs_.cancelJobsSilently();
    inputFiles_.cancelCheck();
}

void Workspace::adopt(Opened opened) {
    close();
    undoStack_.clear();
    inputFiles_.clearStatuses();
    // Views release all references first, since the next project reuses the same ids.
    selection_.setWords({});
    show({}, {});
    // Closing cleans up the file, so the last reference is released in the background.
    jobs_.store([left = std::exchange(project_, opened.project)](const TaskContext&) { return nullptr; }, {});
    stateStore_.resetCache(std::move(opened.state));
    show(std::move(opened.catalogue), std::move(opened.storage));
    emit projectOpened();
    inputFiles_.checkFiles(catalogue_);
}

void Workspace::show(Catalogue catalogue, ProjectStorage storage) {
    if (!storage.file.empty() && storage.file != storage_.file) {
        jobs_.store([file = storage.file](const TaskContext&) { return addRecentProject(file), nullptr; }, {});
    }
    catalogue_ = std::move(catalogue);
    storage_ = std::move(storage);

    steps_.cancelRemovedItems();
    std::vector<ItemId> selected = selection_.getItems();
    std::erase_if(selected, [this](ItemId id) { return !getItem(id); });
    if (selected.empty() && selection_.getItem() != 0 && !catalogue_.empty())
        selected = {catalogue_.rbegin()->first};
    if (!getItem(selection_.getDimension().item))
        selection_.setDimension({});
    selection_.setItems(selected);
    emit catalogueChanged();
}

void Workspace::change(const QString& title, std::function<void(Project&)> work, std::function<void()> done) {
    const auto make = [project = project_, work = std::move(work)](const TaskContext&) {
        work(*project);
        return std::pair(project->getCatalogue(), project->getStorage());
    };
    const auto made = [this, generation = generation_, done = std::move(done)](auto snapshot) {
        if (generation != generation_)
            return;
        show(std::move(snapshot.first), std::move(snapshot.second));
        if (done)
            done();
    };
    jobs_.store(JobRunner::makeTask(make, made),
                [this, title](const QString& message) { emit failed(title, message); });
}

void Workspace::refresh() {
    change(tr("The project could not be read."), [](Project&) {}, [this] { inputFiles_.checkFiles(catalogue_); });
}

void Workspace::reportFailure(const Job& job) {
    if (job.state == JobState::Failed)
        emit failed(tr("“%1” failed.").arg(job.title), job.message);
}

void Workspace::write(const std::filesystem::path& file, std::function<void(Project&, const TaskContext&)> work) {
    runJob(
        tr("Writing %1").arg(toDisplayPath(file.filename())),
        [file, work = std::move(work)](Project& project, const TaskContext& taskContext) {
            project.makeOutputGuard().checkReplaceable(file);
            work(project, taskContext);
            return true;
        },
        [this, file](bool) { emit noted(tr("Wrote %1").arg(toDisplayPath(file))); });
}

} // namespace sparselens
