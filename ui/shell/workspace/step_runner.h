#pragma once

#include "core/project/item.h"
#include "ui/shell/jobs/job_runner.h"

namespace sparselens {

class Workspace;

/// Adds steps to the workspace's project, runs them as jobs and selects their results.
class StepRunner {
public:
    explicit StepRunner(Workspace& workspace) : workspace_(workspace) {}
    Q_DISABLE_COPY_MOVE(StepRunner)

    /// Adds a step and queues it. The result is selected, unless the user has changed the selection meanwhile. If the
    /// project has an identical result already, that is selected instead.
    void submit(const std::string& name, const Step& step, const std::vector<ItemId>& inputs = {});
    /// The same for a step whose construction performs disk I/O, such as searching for files.
    void submitLater(const std::string& name, const std::function<Step()>& make,
                     const std::vector<ItemId>& inputs = {});
    /// Queues an item whose run was interrupted.
    void resume(ItemId id);

    [[nodiscard]] bool isRunning(ItemId id) const { return running_.contains(id); }
    /// Cancels the job of each item that is no longer in the catalogue.
    void cancelRemovedItems();
    /// Marks all items as not running, without cancelling their jobs.
    void clearRunningItems() { running_.clear(); }

private:
    void enqueue(const Item& item, bool keepIfFailed);
    void finish(ItemId id, std::size_t selectionRevision);

    Workspace& workspace_;
    std::map<ItemId, JobId> running_;
};

} // namespace sparselens
