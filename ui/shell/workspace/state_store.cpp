#include "ui/shell/workspace/state_store.h"

#include "ui/shell/workspace/workspace.h"

namespace sparselens {

Json StateStore::getState(const std::string& key) const {
    const auto found = state_.find(key);
    return found == state_.end() ? Json() : found->second;
}

void StateStore::setState(const std::string& key, const Json& value) {
    if (std::exchange(state_[key], value) != value)
        workspace_.change(Workspace::tr("The project could not be saved."),
                          [=](Project& project) { project.setState(key, value); });
}

void StateStore::setViewState(const std::string& key, const Json& value) {
    if (std::exchange(state_[key], value) != value)
        workspace_.getJobs().store([=, project = workspace_.getProject()](
                                       const TaskContext&) { return project->setViewState(key, value), nullptr; },
                                   {});
}

} // namespace sparselens
