#include "ui/shell/jobs/job_runner.h"

#include "core/inspect/dimensions.h"
#include "ui/widgets/field_names.h"

#include <mutex>

namespace sparselens {
namespace {

constexpr int progressMilliseconds = 100;
constexpr std::size_t keptJobs = 30;

QStringList formatPreview(const Embedding& codes) {
    constexpr std::size_t maxDimensionCount = 200;
    constexpr std::size_t topRowCount = 8;
    const std::vector<std::string> texts = listTopWordTexts(codes, topRowCount);
    QStringList lines;
    for (std::size_t dimension = 0; dimension < std::min(texts.size(), maxDimensionCount); ++dimension)
        lines.append(QString::fromStdString(texts[dimension]));
    return lines;
}

} // namespace

/// State shared by a job's thread and the GUI thread. The job only stores its progress here, however often it reports.
struct JobRunner::JobLink {
    std::stop_source stop;
    std::function<void(const Job&)> ended;

    std::mutex mutex;
    QElapsedTimer sinceStart;
    QElapsedTimer sinceStage;
    Progress latest;
    std::vector<TracePoint> newPoints;
    QStringList preview;

    void begin() {
        const std::scoped_lock lock(mutex);
        sinceStart.start();
        sinceStage.start();
    }

    void postProgress(const Progress& progress) {
        const QStringList lines = progress.preview ? formatPreview(*progress.preview) : QStringList();
        const std::scoped_lock lock(mutex);
        if (progress.preview)
            preview = lines;
        if (progress.stage != latest.stage)
            sinceStage.start();
        latest = {progress.stage, progress.fraction, progress.point};
        if (progress.point)
            newPoints.push_back(*progress.point);
    }

    void collect(Job& job) {
        const std::scoped_lock lock(mutex);
        if (!sinceStart.isValid())
            return;
        job.state = JobState::Running;
        job.message = QString::fromStdString(latest.stage);
        job.fraction = latest.fraction;
        job.seconds = double(sinceStart.elapsed()) / 1000;
        job.secondsLeft.reset();
        if (const double done = latest.fraction.value_or(0); done > 0.02 || (done > 0 && sinceStage.hasExpired(1000)))
            job.secondsLeft = double(sinceStage.elapsed()) / 1000 * (1 - done) / done;
        job.trace.insert(job.trace.end(), newPoints.begin(), newPoints.end());
        newPoints.clear();
        job.preview = preview;
    }
};

JobRunner::JobRunner() {
    jobLane_.setMaxThreadCount(1);
    openingLane_.setMaxThreadCount(1);
    storeLane_.setMaxThreadCount(1);
    // May exceed the core count, because some queries block on file I/O.
    queryLane_.setMaxThreadCount(6);
    progressTimer_.setInterval(progressMilliseconds);
    connect(&progressTimer_, &QTimer::timeout, this, &JobRunner::collectProgress);
}

JobRunner::~JobRunner() {
    for (const auto& entry : links_)
        entry.second->stop.request_stop();
    for (QThreadPool* lane : {&jobLane_, &openingLane_, &queryLane_, &storeLane_})
        lane->waitForDone();
}

void JobRunner::start(QThreadPool& lane, Task task, TaskContext taskContext, Failure failed,
                      std::function<void()> cancelled) {
    ++pending_;
    lane.start([this, task = std::move(task), taskContext = std::move(taskContext), failed = std::move(failed),
                cancelled = std::move(cancelled)]() mutable {
        const auto failure = [&](const QString& message) {
            return [failed, message] { failed ? failed(message) : qWarning("%s", qPrintable(message)); };
        };
        std::function<void()> then;
        try {
            taskContext.throwIfCancelled();
            then = task(taskContext);
        } catch (const Cancelled&) {
            then = cancelled;
        } catch (const std::bad_alloc&) {
            then = failure(tr("there is not enough memory for this"));
        } catch (const std::exception& error) {
            then = failure(formatErrorForWindow(error));
        }
        // The task's captures are freed here, off the GUI thread.
        task = nullptr;
        // Without a `cancelled` callback, the result of a cancelled task is discarded.
        QMetaObject::invokeMethod(this,
                                  [this, then = std::move(then), stop = taskContext.stop, hears = bool(cancelled)] {
                                      if (then && (hears || !stop.stop_requested()))
                                          then();
                                      --pending_;
                                  });
    });
}

JobId JobRunner::enqueue(const QString& title, std::function<void(const TaskContext&)> work,
                         std::function<void(const Job&)> ended, JobKind kind) {
    const JobId id = ++lastId_;
    while (jobs_.size() >= keptJobs && jobs_.begin()->second.isOver())
        jobs_.erase(jobs_.begin());
    jobs_[id].title = title;
    const auto link = links_[id] = std::make_shared<JobLink>();
    link->ended = std::move(ended);

    Task task = [this, id, link, work = std::move(work)](const TaskContext& taskContext) {
        link->begin();
        work(taskContext);
        return [this, id] { end(id, JobState::Finished, {}); };
    };
    start(
        kind == JobKind::Opening ? openingLane_ : jobLane_, std::move(task),
        {link->stop.get_token(), [link](const Progress& progress) { link->postProgress(progress); }},
        [this, id](const QString& message) { end(id, JobState::Failed, message); },
        [this, id] { end(id, JobState::Cancelled, {}); });
    progressTimer_.start();
    emit jobsChanged();
    return id;
}

void JobRunner::cancel(JobId id) {
    const auto found = links_.find(id);
    if (found == links_.end())
        return;
    found->second->stop.request_stop();
    found->second->collect(jobs_.at(id));
    if (jobs_.at(id).state == JobState::Waiting)
        end(id, JobState::Cancelled, {});
}

void JobRunner::cancelJobsSilently() {
    for (const auto& entry : std::exchange(links_, {}))
        entry.second->stop.request_stop();
    jobs_.clear();
    progressTimer_.stop();
    emit jobsChanged();
}

void JobRunner::end(JobId id, JobState state, const QString& message) {
    const auto entry = links_.extract(id);
    if (!entry)
        return;
    Job& job = jobs_.at(id);
    entry.mapped()->collect(job);
    job.state = state;
    job.message = message;
    if (links_.empty())
        progressTimer_.stop();
    if (entry.mapped()->ended)
        entry.mapped()->ended(Job(job));
    emit jobsChanged();
}

void JobRunner::collectProgress() {
    for (const auto& [id, link] : links_)
        link->collect(jobs_.at(id));
    emit jobsChanged();
}

void JobRunner::query(Task task, const std::stop_token& stop, Failure failed) {
    start(queryLane_, std::move(task), {stop, {}}, std::move(failed), {});
}

void JobRunner::store(Task task, Failure failed) {
    start(storeLane_, std::move(task), {}, std::move(failed), {});
}

} // namespace sparselens
