#include "core/base/random.h"
#include "core/io/arrays/npy.h"
#include "core/io/hash.h"
#include "core/io/read_vectors.h"
#include "tests/app/program.h"

#include <QStandardPaths>

using namespace sparselens;
using namespace sparselens::test;

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool isSanitized = true;
#else
constexpr bool isSanitized = false;
#endif

class LargeFitsTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory_;
    const std::string vectors_ = writeMatrix("vectors.npy", 6000, 24);

    std::string writeMatrix(const std::string& name, std::size_t rows, std::size_t columns) {
        Random random(1);
        Matrix values(rows, columns);
        for (float& value : values.getValues())
            value = float(random.drawUniform());
        OutputFile file(temporaryDirectory_.getPath(name));
        writeNpy(file, values);
        file.commit();
        return file.getPath();
    }

    [[nodiscard]] std::vector<std::string> makeFitArguments(const std::string& model,
                                                            std::vector<std::string> more = {}) const {
        more.insert(more.begin(), {"fit", vectors_, "-o", temporaryDirectory_.getPath(model), "-p", "40", "--lambda",
                                   "0.1", "--json"});
        return more;
    }

    static QStringList makeMpiPrefix(const char* processes) {
        return {"mpirun", "--allow-run-as-root", "--oversubscribe", "--mca", "btl", "self,vader", "-n", processes};
    }

    static bool hasMpi() {
        if (isSanitized)
            return false;
        const std::filesystem::path program = qEnvironmentVariable("SPARSELENS_PROGRAM").toStdString();
        return std::filesystem::exists(program.parent_path() / "../lib/sparselens/libsparselens_mpi.so") &&
               !QStandardPaths::findExecutable("mpirun").isEmpty();
    }

    /// Starts a slow fit, and terminates it once it has saved a checkpoint.
    void interrupt(const std::string& model, const QStringList& launcher) {
        QProcess process;
        startProgram(process, makeFitArguments(model, {"--tolerance", "1e-5", "--checkpoint-every", "0"}), launcher);
        QTRY_VERIFY_WITH_TIMEOUT(std::filesystem::exists(temporaryDirectory_.getPath(model + ".checkpoint")), 60'000);
        if (launcher.isEmpty())
            process.kill();
        else
            QCOMPARE(QProcess::execute("pkill", {"-KILL", "-n", "-P", QString::number(process.processId())}), 0);
        QVERIFY(process.waitForFinished(60'000));
        QVERIFY(!std::filesystem::exists(temporaryDirectory_.getPath(model)));
    }

private slots:
    void rowsOnDiskAreThoseInMemory() {
        for (const char* name : {"f4.npy", "f2.npy", "i1.npy", "big_endian.npy"}) {
            const std::filesystem::path file = getFixturePath(std::string("core/io/files/") + name);
            ReadOptions options;
            options.labels = temporaryDirectory_.write("labels.txt", "a\nb\nc\n");
            options.words = temporaryDirectory_.write("words.txt", "c\na\n");
            const EmbeddingPtr inMemory = readVectors(file, options).vectors;
            options.diskAbove = 0;
            const EmbeddingPtr onDisk = readVectors(file, options).vectors;
            QVERIFY(onDisk->getDiskRows());
            QVERIFY(*onDisk->selectRows(std::array<std::size_t, 2>{0, 1}).getDense() == *inMemory->getDense());
            QCOMPARE(computeHash(*onDisk), computeHash(*inMemory));
        }
    }

    void fitsAMatrixThatIsLargerThanItsMemory() {
        if (isSanitized)
            QSKIP("Sanitizers cannot run under a memory limit");
        const std::string large = writeMatrix("large.npy", 64'000, 1000);
        const QStringList capped{"prlimit", "--data=64000000"};
        const auto fittingLarge = [&](const char* model, const char* dimensions) {
            return std::vector<std::string>{"fit",         large,      "-o",        temporaryDirectory_.getPath(model),
                                            "-p",          dimensions, "--lambda",  "0.03",
                                            "--tolerance", "0.05",     "--threads", "2"};
        };
        const ProgramRun fromDisk = runProgram(fittingLarge("from-disk", "8"), capped);
        QVERIFY2(fromDisk.status == 0, qPrintable(fromDisk.errors));
        QCOMPARE(runProgram(fittingLarge("from-memory", "8")).status, 0);
        QCOMPARE(computeFileHash(temporaryDirectory_.getPath("from-disk")),
                 computeFileHash(temporaryDirectory_.getPath("from-memory")));
        for (const QStringList& launcher : {QStringList{"prlimit", "--data=160000000"}, QStringList()}) {
            const ProgramRun run = runProgram(
                {"fit", large, "-o", temporaryDirectory_.getPath(launcher.isEmpty() ? "from-memory" : "from-disk"),
                 "-p", "1030", "--active", "1", "--max-iterations", "2", "--tolerance", "0.05", "--threads", "2"},
                launcher);
            QVERIFY2(run.status == 0, qPrintable(run.errors));
        }
        QCOMPARE(computeFileHash(temporaryDirectory_.getPath("from-disk")),
                 computeFileHash(temporaryDirectory_.getPath("from-memory")));
        VERIFY_CONTAINS(runProgram(fittingLarge("refused", "10000"), capped).errors, "would need about 320.0 MB");
        QVERIFY(runProgram({"info", large, "--json"}, capped).parseJson()["words"] == 64'000);
    }

    void refusesByTheHeaderAlone() {
        if (isSanitized)
            QSKIP("Sanitizers cannot run under a memory limit");
        const QStringList capped{"prlimit", "--data=200000000"};
        // Reading would find that these have no values.
        const std::string wide = temporaryDirectory_.write("wide.npy", formatNpyHeader("<f4", {200'000, 100'000}));
        VERIFY_CONTAINS(
            runProgram({"fit", wide, "-o", temporaryDirectory_.getPath("wide"), "-p", "100", "--lambda", "0.1"}, capped)
                .errors,
            "the fit would need about");
        const std::string binary = temporaryDirectory_.write("long.bin", "1000000 100\na " + std::string(400, 1));
        std::filesystem::resize_file(binary, 403'000'000);
        VERIFY_CONTAINS(runProgram({"info", binary}, capped).errors, "would need about 400.0 MB");
    }

    void refusesOnlyTheLinearAlgebraThatExceedsMemory() {
        if (isSanitized)
            QSKIP("Sanitizers cannot run under a memory limit");
        const QStringList capped{"timeout", "-sKILL", "30", "prlimit", "--data=100000000"};
        const std::string small = writeMatrix("small.npy", 700, 33);
        QCOMPARE(runProgram({"derive", "svd", small, "--dimensions", "5", "-o", temporaryDirectory_.getPath("svd.npy"),
                             "--threads", "2"},
                            capped)
                     .status,
                 0);
        const std::string wide = writeMatrix("short.npy", 1000, 6000);
        VERIFY_CONTAINS(runProgram({"fit", wide, "-o", temporaryDirectory_.getPath("short"), "-p", "100", "--lambda",
                                    "0.1", "--threads", "2"},
                                   capped)
                            .errors,
                        "the fit would need about 112.0 MB");
    }

    void resumesAfterAKill() {
        interrupt("killed", {});
        const std::string checkpoint = readFileContents(temporaryDirectory_.getPath("killed.checkpoint"));
        QVERIFY(runProgram(makeFitArguments("killed", {"--tolerance", "1e-5"})).parseJson()["resumed"] == true);
        QVERIFY(!std::filesystem::exists(temporaryDirectory_.getPath("killed.checkpoint")));

        temporaryDirectory_.write("whole.checkpoint", checkpoint.substr(0, checkpoint.size() - 1));
        QVERIFY(!runProgram(makeFitArguments("whole", {"--tolerance", "1e-5"})).parseJson().contains("resumed"));
        QCOMPARE(computeFileHash(temporaryDirectory_.getPath("killed")),
                 computeFileHash(temporaryDirectory_.getPath("whole")));
        temporaryDirectory_.write("other.checkpoint", checkpoint);
        QVERIFY(!runProgram(makeFitArguments("other")).parseJson().contains("resumed"));
    }

    void distributedFitMatchesSerialFit() {
        if (!hasMpi())
            QSKIP("It needs MPI, and a build without sanitizers");
        const nlohmann::json one = runProgram(makeFitArguments("one")).parseJson();
        const nlohmann::json three =
            runProgram(makeFitArguments("three", {"--threads", "1"}), makeMpiPrefix("3")).parseJson();
        VERIFY_NEAR(three["objective"].get<double>() / one["objective"].get<double>(), 1, 1e-9);
        for (const char* file : {"codes.npz", "dictionary.npy"})
            QCOMPARE(computeFileHash(temporaryDirectory_.getPath("three") / file),
                     computeFileHash(temporaryDirectory_.getPath("one") / file));
    }

    void distributedGreedyAndLargeFitsMatchSerialFits() {
        if (!hasMpi())
            QSKIP("It needs MPI, and a build without sanitizers");
        for (const auto [dimensions, option, value] :
             {std::array{"40", "--active", "4"}, {"1100", "--active", "4"}, {"1100", "--lambda", "0.2"}}) {
            for (const char* processes : {"1", "3"}) {
                const ProgramRun run =
                    runProgram({"fit", vectors_, "-o", temporaryDirectory_.getPath(processes), "-p", dimensions, option,
                                value, "--max-iterations", "10", "--threads", "1"},
                               makeMpiPrefix(processes));
                QVERIFY2(run.status == 0, qPrintable(run.errors));
            }
            for (const char* file : {"codes.npz", "dictionary.npy"})
                QCOMPARE(computeFileHash(temporaryDirectory_.getPath("3") / file),
                         computeFileHash(temporaryDirectory_.getPath("1") / file));
        }
    }

    void aLostProcessLeavesTheCheckpoint() {
        if (!hasMpi())
            QSKIP("It needs MPI, and a build without sanitizers");
        interrupt("lost", makeMpiPrefix("3"));
        const ProgramRun resumed =
            runProgram(makeFitArguments("lost", {"--tolerance", "1e-5", "--threads", "1"}), makeMpiPrefix("2"));
        QVERIFY(resumed.parseJson()["resumed"] == true);
        QVERIFY(resumed.parseJson()["converged"] == true);
    }
};

SPARSELENS_TEST(LargeFitsTest)
#include "large_fits_test.moc"
