#include "core/io/hash.h"
#include "tests/core/project/sample_project.h"

#include <QProcess>
#include <QScopeGuard>
#include <QThread>
#include <SQLiteCpp/SQLiteCpp.h>

#include <csignal>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

using namespace sparselens;
using namespace sparselens::test;
namespace fs = std::filesystem;

class DurabilityTest : public QObject {
    Q_OBJECT
    std::optional<TemporaryDirectory> temporaryDirectory;
    fs::path file;
    const ItemId vectors = 1;

    Project reopen() { return {file, temporaryDirectory->getPath("untitled")}; }

    static bool isWhole(Project& project, ItemId id) {
        return computeHash(*project.getResult(id)->vectors) == project.getItem(id).metadata.value().contentHash;
    }

    /// Stores models until it is killed, and prints each one's id once run() has returned.
    [[noreturn]] static void workUntilKilled(const fs::path& path, std::uint64_t seed) {
        Project project(path, {});
        for (ItemId id = 0;; project.setNote(id, "a note")) {
            std::printf("stored %ld\n", id);
            std::fflush(stdout);
            id = addAndRun(project, "model", makeSmallFit(seed++), {1});
        }
    }

private slots:
    void init() {
        if (const QByteArray path = qgetenv("SPARSELENS_VICTIM"); !path.isEmpty())
            workUntilKilled(path.toStdString(), qgetenv("SPARSELENS_VICTIM_SEED").toULongLong());
        temporaryDirectory.emplace();
        file = temporaryDirectory->getPath("study.slens");
        Project project;
        addAndRun(project, "vectors", loadStep({temporaryDirectory->write("vectors.txt", makeRandomVectors(60, 8))}));
        project.saveAs(file);
    }

    void losesNothingInTwoHundredKills() {
        Random random(1);
        std::vector<ItemId> acknowledged;
        int journals = 0;
        for (int kill = 0; kill < 200; ++kill) {
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert("SPARSELENS_VICTIM", file.c_str());
            environment.insert("SPARSELENS_VICTIM_SEED", QString::number(kill * 100'000));
            QProcess child;
            child.setProcessEnvironment(environment);
            child.start(QCoreApplication::applicationFilePath(), {"durability_test", "-silent"});
            QByteArray output;
            // Some killed processes store at least one result, however slow the disk is.
            while (output.count("stored") < (kill % 20 == 0 ? 2 : 1)) {
                QVERIFY2(child.waitForReadyRead(), output);
                output += child.readAll();
            }
            QThread::usleep(random.drawBelow(15'000));
            child.kill();
            child.waitForFinished();
            journals += int(fs::exists(file.string() + "-journal"));

            Project project = reopen();
            for (const QByteArray& line : (output + child.readAll()).split('\n')) {
                if (const ItemId id = line.startsWith("stored") ? line.mid(7).toLongLong() : 0; id != 0)
                    QVERIFY(isWhole(project, acknowledged.emplace_back(id)));
            }
        }
        qInfo("%zu results; %d kills left a journal", acknowledged.size(), journals);
        QVERIFY(journals > 0);
        QVERIFY(!acknowledged.empty());
        QCOMPARE(SQLite::Database(file.string()).execAndGet("PRAGMA integrity_check").getString(), "ok");
        Project project = reopen();
        for (const auto& [id, item] : project.getCatalogue()) {
            QVERIFY(item.metadata || std::ranges::count(acknowledged, id) == 0);
            project.run(id);
            QVERIFY(isWhole(project, id));
        }
    }

    void keepsAResultInMemoryWhenTheDiskIsFull() {
        Project project = reopen();
        const ItemId id =
            project.add("large", loadStep({temporaryDirectory->write("large.txt", makeRandomVectors(900, 100))}));
        {
            // No file may grow beyond the project's current size.
            rlimit defaultValue{};
            getrlimit(RLIMIT_FSIZE, &defaultValue);
            const rlimit tight{fs::file_size(file), defaultValue.rlim_max};
            const auto handler = std::signal(SIGXFSZ, SIG_IGN);
            const auto restore = qScopeGuard([&] {
                setrlimit(RLIMIT_FSIZE, &defaultValue);
                std::signal(SIGXFSZ, handler);
            });
            setrlimit(RLIMIT_FSIZE, &tight);
            project.run(id);
        }
        QVERIFY(project.getStorage().file.empty());
        VERIFY_CONTAINS(QString::fromStdString(project.getStorage().errorMessage), "disk is full");
        {
            Project left = reopen();
            QVERIFY(isWhole(left, vectors));
            QVERIFY(!left.getItem(id).metadata);
        }
        project.saveAs(file);
        QVERIFY(project.getStorage().errorMessage.empty());
        Project saved = reopen();
        QVERIFY(isWhole(saved, id));
    }

    void goesOnInACopyWhenTheDirectoryIsReadOnly() {
        const TemporaryDirectory homeDirectory;
        fs::permissions(homeDirectory.getPath(), fs::perms::all);
        fs::permissions(file, fs::perms(0666));
        fs::permissions(temporaryDirectory->getPath(), fs::perms(0555));
        // File permissions do not apply to root.
        const bool isRoot = geteuid() == 0;
        QVERIFY(!isRoot || seteuid(65534) == 0);
        const auto restore = qScopeGuard([&] {
            if (!isRoot || seteuid(0) == 0)
                fs::permissions(temporaryDirectory->getPath(), fs::perms::owner_all);
        });

        const std::string before = readFileContents(file);
        Project project(file, homeDirectory.getPath("untitled"));
        project.setViewState("views", 1);
        QVERIFY(project.getStorage().file == file);
        const ItemId id = addAndRun(project, "model", makeSmallFit(), {vectors});
        VERIFY_CONTAINS(QString::fromStdString(project.getStorage().errorMessage), "read-only");
        QVERIFY(readFileContents(file) == before);
        Project copy(project.getStorage().file, homeDirectory.getPath("untitled"));
        QVERIFY(isWhole(copy, vectors));
        QVERIFY(isWhole(copy, id));
    }

    void goesOnInACopyWhenTheFileIsRemoved() {
        Project project = reopen();
        fs::remove(file);
        const ItemId id = addAndRun(project, "model", makeSmallFit(), {vectors});
        Project copy(project.getStorage().file, {});
        QVERIFY(isWhole(copy, id));
    }

    void letsTwoWindowsShareAFile() {
        Project first = reopen();
        QVERIFY(!first.getStorage().shared);
        {
            Project second = reopen();
            QVERIFY(first.getStorage().shared);
            QVERIFY(second.getStorage().shared);
            const std::jthread other([&] {
                for (int seed = 0; seed < 10; ++seed)
                    addAndRun(second, "second's", makeSmallFit(seed), {vectors});
            });
            for (int seed = 5; seed < 15; ++seed)
                addAndRun(first, "first's", makeSmallFit(seed), {vectors});
        }
        QCOMPARE(first.getCatalogue().size(), 21U);
        VERIFY_CONTAINS(captureError([&] { Project().saveAs(file); }), "is open");

        // An item that one window deletes is restored when the other uses it as an input.
        reopen().remove(vectors);
        const ItemId id = addAndRun(first, "later", makeSmallFit(99), {vectors});
        QCOMPARE(first.getCatalogue().size(), 2U);
        QVERIFY(isWhole(first, id));
    }
};

SPARSELENS_TEST(DurabilityTest)
#include "durability_test.moc"
