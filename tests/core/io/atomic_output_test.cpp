#include "core/io/bytes/output.h"
#include "core/io/model_directory.h"
#include "core/io/write_vectors.h"
#include "tests/core/io/reading.h"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

using namespace sparselens;
using namespace sparselens::test;

namespace {

/// Called before each rename of this process, which fails if it returns false.
std::function<bool()> beforeRename;

} // namespace

// Interposes the C library's function. The disk state before a rename is what a kill at that moment would leave.
extern "C" [[gnu::visibility("default")]] int rename(const char* source, const char* destination) noexcept {
    if (beforeRename && !beforeRename()) {
        errno = EIO;
        return -1;
    }
    return renameat(AT_FDCWD, source, AT_FDCWD, destination);
}

class AtomicOutputTest : public QObject {
    Q_OBJECT
    const Embedding old_{Lexicon{"a", "b"}, Matrix{{1, 2}, {3, 4}}};
    const Embedding new_{Lexicon{"c", "d"}, Matrix{{5, 6}, {7, 8}}};
    const std::set<QString> allowedReadings_{formatVectors(old_), formatVectors(new_), "refused"};

    static QString tryReading(const std::filesystem::path& path) {
        try {
            return formatVectors(*readVectors(path).vectors);
        } catch (const Error&) {
            return "refused";
        }
    }

    /// As a MODEL for a path without an extension.
    static void writeOutput(const std::filesystem::path& path, const Embedding& vectors) {
        if (path.has_extension()) {
            writeVectors(path, vectors, getOutputFormat(path));
            return;
        }
        Model model;
        model.codes =
            std::make_shared<const Embedding>(vectors.getRowInfo(), SparseMatrix::fromDense(*vectors.getDense()));
        model.dictionary = *vectors.getDense();
        model.views = {{"view", "", 2, 1, {}}};
        writeModel(path, model, {});
    }

    static void addOutputNames() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"x.npy", "x.npz", "x.tsv", "model"})
            QTest::newRow(name) << name;
    }

private slots:
    void cleanup() { beforeRename = {}; }

    void isNeverMixed_data() { addOutputNames(); }
    void isNeverMixed() {
        const TemporaryDirectory temporaryDirectory;
        const auto path = temporaryDirectory.getPath(QTest::currentDataTag());
        writeOutput(path, old_);
        std::set<QString> readings;
        beforeRename = [&] {
            readings.insert(tryReading(path));
            return true;
        };
        writeOutput(path, new_);
        readings.insert(tryReading(path));
        QCOMPARE(readings, allowedReadings_);
    }

    void restoresOldFilesIfRenameFails_data() { addOutputNames(); }
    void restoresOldFilesIfRenameFails() {
        const TemporaryDirectory temporaryDirectory;
        const auto path = temporaryDirectory.getPath(QTest::currentDataTag());
        writeOutput(path, old_);
        for (int failingRename = 0; failingRename < 4; ++failingRename) {
            beforeRename = [count = 0, failingRename]() mutable { return count++ != failingRename; };
            VERIFY_CONTAINS(captureError([&] { writeOutput(path, new_); }), "cannot be written: Input/output error");
            QCOMPARE(tryReading(path), formatVectors(old_));
        }
    }

    void isNeverMixedByConcurrentWriters_data() { addOutputNames(); }
    void isNeverMixedByConcurrentWriters() {
        const TemporaryDirectory temporaryDirectory;
        const auto path = temporaryDirectory.getPath(QTest::currentDataTag());
        for (int round = 0; round < 20; ++round) {
            std::set<QString> readings;
            std::array<QString, 2> errors;
            {
                const std::jthread first([&] { errors[0] = captureError([&] { writeOutput(path, old_); }); });
                const std::jthread second([&] { errors[1] = captureError([&] { writeOutput(path, new_); }); });
                for (int reading = 0; reading < 20; ++reading)
                    readings.insert(tryReading(path));
            }
            QCOMPARE(errors[0], "no error");
            QCOMPARE(errors[1], "no error");
            QVERIFY(tryReading(path) != "refused");
            readings.insert(tryReading(path));
            QVERIFY(std::ranges::includes(allowedReadings_, readings));
        }
    }

    void replacesInterruptedModel() {
        const TemporaryDirectory temporaryDirectory;
        writeOutput(temporaryDirectory.getPath("model"), old_);
        beforeRename = [&, count = 0]() mutable {
            if (++count == 3)
                std::filesystem::copy(temporaryDirectory.getPath("model"), temporaryDirectory.getPath("killed"),
                                      std::filesystem::copy_options::recursive);
            return true;
        };
        writeOutput(temporaryDirectory.getPath("model"), new_);
        beforeRename = {};
        QCOMPARE(tryReading(temporaryDirectory.getPath("killed")), "refused");
        writeOutput(temporaryDirectory.getPath("killed"), new_);
        QCOMPARE(tryReading(temporaryDirectory.getPath("killed")), formatVectors(new_));
        QCOMPARE(std::ranges::distance(std::filesystem::directory_iterator(temporaryDirectory.getPath("killed"))), 4);
    }

    void removesOnlyStaleStaging() {
        const TemporaryDirectory temporaryDirectory;
        OutputFile unfinished(temporaryDirectory.getPath("unfinished.txt"));
        unfinished.write("whole");
        const auto staleFile = temporaryDirectory.write(".sparselens-00000001.part", "x");
        const auto staleDirectory = temporaryDirectory.getPath(".sparselens-00000002.part");
        const auto otherHostDirectory = temporaryDirectory.getPath(".sparselens-00000003@00000000.part");
        const auto download = temporaryDirectory.write("download.part", "x");
        std::filesystem::create_directories(staleDirectory / "new");
        std::filesystem::create_directory(otherHostDirectory);

        writeFile(temporaryDirectory.getPath("other.txt"), "x");
        QVERIFY(!std::filesystem::exists(staleFile));
        QVERIFY(!std::filesystem::exists(staleDirectory));
        QVERIFY(std::filesystem::exists(otherHostDirectory));
        QVERIFY(std::filesystem::exists(download));
        unfinished.commit();
        QCOMPARE(readFileContents(temporaryDirectory.getPath("unfinished.txt")), "whole");
    }
};

SPARSELENS_TEST(AtomicOutputTest)
#include "atomic_output_test.moc"
