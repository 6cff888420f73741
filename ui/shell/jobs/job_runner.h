#pragma once

#include "core/base/task_context.h"

#include <QElapsedTimer>
#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include <map>
#include <memory>

namespace sparselens {

using JobId = int;
enum class JobKind { Computing, Opening };
enum class JobState { Waiting, Running, Finished, Failed, Cancelled };

/// The GUI thread's snapshot of a long-running job.
struct Job {
    QString title;
    JobState state = JobState::Waiting;
    QString message; ///< The stage while it runs, the error if it failed.
    std::optional<double> fraction;
    std::optional<double> secondsLeft;
    double seconds = 0;
    std::vector<TracePoint> trace;
    QStringList preview; ///< While a fit runs: the top rows of its leading dimensions, as they are so far.

    [[nodiscard]] bool isOver() const { return state != JobState::Waiting && state != JobState::Running; }
};

/// Owns every background thread. It has four independent queues: long jobs run sequentially, as do jobs that open
/// files, the views' queries concurrently, and project changes in submission order. Call it on the GUI thread, where
/// all callbacks also run.
class JobRunner : public QObject {
    Q_OBJECT
public:
    /// Runs in the background, and returns a continuation to run on the GUI thread.
    using Task = std::function<std::function<void()>(const TaskContext&)>;
    using Failure = std::function<void(const QString& message)>;

    JobRunner();
    /// Stops jobs and lets changes to the project finish. It blocks, so destroy it after the event loop exits.
    ~JobRunner() override;

    /// Queues a job that the user sees and can cancel. `ended` is called for every outcome.
    JobId enqueue(const QString& title, std::function<void(const TaskContext&)> work,
                  std::function<void(const Job&)> ended = {}, JobKind kind = JobKind::Computing);
    void cancel(JobId id);
    /// Stops every job, and never calls its `ended`.
    void cancelJobsSilently();
    [[nodiscard]] const std::map<JobId, Job>& getJobs() const { return jobs_; }
    [[nodiscard]] std::size_t countUnfinishedJobs() const { return links_.size(); }

    /// Prefer LatestTaskRunner, which owns the stop token.
    void query(Task task, const std::stop_token& stop, Failure failed);
    /// For reading and writing the project and the settings. It is never stopped.
    void store(Task task, Failure failed);

    /// Whether all queues are empty and no callback is pending.
    [[nodiscard]] bool isIdle() const { return pending_ == 0; }

    /// A task that passes the result of `work`, called with a TaskContext, to `done`.
    template <class Work, class Done>
    static Task makeTask(Work work, Done done) {
        return
            [work = std::move(work), done = std::move(done)](const TaskContext& taskContext) -> std::function<void()> {
                auto value = std::make_shared<decltype(work(taskContext))>(work(taskContext));
                return [done, value] { done(std::move(*value)); };
            };
    }

signals:
    /// For progress, at most ten times a second.
    void jobsChanged();

private:
    struct JobLink;

    void start(QThreadPool& lane, Task task, TaskContext taskContext, Failure failed, std::function<void()> cancelled);
    void end(JobId id, JobState state, const QString& message);
    void collectProgress();

    std::map<JobId, Job> jobs_;
    std::map<JobId, std::shared_ptr<JobLink>> links_; ///< Of the unfinished jobs.
    JobId lastId_ = 0;
    std::size_t pending_ = 0;
    QTimer progressTimer_;
    QThreadPool jobLane_;
    QThreadPool openingLane_;
    QThreadPool queryLane_;
    QThreadPool storeLane_;
};

/// Runs a view's background query and delivers only the latest result: a new query, or destruction, cancels the
/// previous.
class LatestTaskRunner {
public:
    explicit LatestTaskRunner(JobRunner& runner) : runner_(runner) {}
    LatestTaskRunner(const LatestTaskRunner&) = delete;
    LatestTaskRunner& operator=(const LatestTaskRunner&) = delete;
    ~LatestTaskRunner() { cancel(); }

    /// `work` must capture everything by value. `done` and `failed` may use the view.
    template <class Work, class Done>
    void run(Work work, Done done, JobRunner::Failure failed = {}) {
        cancel();
        stop_ = {};
        runner_.query(JobRunner::makeTask(std::move(work), std::move(done)), stop_.get_token(), std::move(failed));
    }

    void cancel() { stop_.request_stop(); }

private:
    JobRunner& runner_;
    std::stop_source stop_;
};

} // namespace sparselens
