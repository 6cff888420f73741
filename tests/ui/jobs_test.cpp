#include "core/base/error.h"
#include "tests/support/test.h"
#include "ui/shell/jobs/job_runner.h"

#include <QSemaphore>
#include <QSignalSpy>
#include <QThread>

using namespace sparselens;

class JobsTest : public QObject {
    Q_OBJECT

    static void runUntilCancelled(const TaskContext& task) {
        for (;; QThread::msleep(1))
            task.report("Fitting", 0.5, TracePoint{});
    }

private slots:
    void answersQueriesWhileJobsWait() {
        JobRunner runner;
        const JobId first = runner.enqueue("first", runUntilCancelled);
        const JobId second = runner.enqueue("second", runUntilCancelled);
        const JobId third = runner.enqueue("third", [](const TaskContext&) { throw Error("bad input"); });
        int answer = 0;
        LatestTaskRunner query(runner);
        query.run([](const TaskContext&) { return 42; }, [&](int value) { answer = value; });
        QTRY_COMPARE(answer, 42);
        QTRY_VERIFY(runner.getJobs().at(first).secondsLeft);
        QCOMPARE(runner.getJobs().at(second).state, JobState::Waiting);

        runner.cancel(second);
        QCOMPARE(runner.getJobs().at(second).state, JobState::Cancelled);
        runner.cancel(first);
        QTRY_VERIFY(runner.isIdle());
        QCOMPARE(runner.getJobs().at(first).state, JobState::Cancelled);
        QCOMPARE(runner.getJobs().at(third).message, "bad input");
    }

    void dropsStaleAnswers() {
        JobRunner runner;
        QList<int> answers;
        const auto keep = [&](int value) { answers.append(value); };
        QSemaphore started;
        LatestTaskRunner query(runner);
        query.run([&](const TaskContext&) { return started.release(), 1; }, keep);
        started.acquire();
        query.run([](const TaskContext&) { return 2; }, keep);
        LatestTaskRunner(runner).run([](const TaskContext&) { return 3; }, keep);
        QTRY_VERIFY(runner.isIdle());
        QCOMPARE(answers, QList{2});
    }

    void throttlesProgressAndKeepsEveryPoint() {
        JobRunner runner;
        const QSignalSpy changes(&runner, &JobRunner::jobsChanged);
        const JobId id = runner.enqueue("chatty", [](const TaskContext& task) {
            for (int i = 0; i < 10'000; ++i)
                task.report("Fitting", {}, TracePoint{});
        });
        QTRY_VERIFY(runner.isIdle());
        QCOMPARE(runner.getJobs().at(id).trace.size(), 10'000U);
        QVERIFY(changes.count() < 100);
    }
};

SPARSELENS_TEST(JobsTest)
#include "jobs_test.moc"
