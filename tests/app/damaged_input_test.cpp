#include "core/base/random.h"
#include "core/io/arrays/npy.h"
#include "core/io/benchmarks/read_pairs.h"
#include "core/io/bytes/zip_writer.h"
#include "core/io/contexts/read_context.h"
#include "core/io/hash.h"
#include "core/io/limits.h"
#include "core/io/model_directory.h"
#include "core/study/study.h"
#include "tests/app/program.h"
#include "tests/core/io/reading.h"

using namespace sparselens;
using namespace sparselens::test;

class DamagedInputTest : public QObject {
    Q_OBJECT
    const std::filesystem::path text_ = getFixturePath("fixtures/release-0.1.0/text.txt");

    /// Flips one seeded bit of `file` at a time. `read` must then throw Error or return what it returns for the intact
    /// file.
    static void verifyNoSilentDamage(const TemporaryDirectory& temporaryDirectory, const std::string& file,
                                     const std::function<std::string()>& read) {
        const std::string intact = readFileContents(temporaryDirectory.getPath(file));
        const std::string expected = read();
        Random random(1);
        int refusalCount = 0;
        for (int trial = 0; trial < 40; ++trial) {
            std::string damaged = intact;
            damaged[random.drawBelow(damaged.size())] ^= char(1 << random.drawBelow(8));
            temporaryDirectory.write(file, damaged);
            try {
                QCOMPARE(read(), expected);
            } catch (const Error&) {
                ++refusalCount;
            }
        }
        temporaryDirectory.write(file, intact);
        QVERIFY(refusalCount >= 10);
    }

private slots:
    void verifiesGzipChecksumUnderTop() {
        const TemporaryDirectory temporaryDirectory;
        for (const std::string name : {"x.txt", "x.bin", "x.npy"}) {
            QCOMPARE(runProgram({"convert", getFixturePath("../resources/example/glove-example.txt.gz"),
                                 temporaryDirectory.getPath(name)})
                         .status,
                     0);
            QCOMPARE(QProcess::execute("gzip", {"-1", temporaryDirectory.getPath(name).c_str()}), 0);
            const auto path = temporaryDirectory.getPath(name + ".gz");
            ReadOptions options = with(&ReadOptions::top, 1000);
            const auto read = [&] { return computeHash(*readVectors(path, options).vectors); };
            verifyNoSilentDamage(temporaryDirectory, name + ".gz", read);

            const std::string expected = read();
            std::filesystem::resize_file(path, std::filesystem::file_size(path) - 100);
            VERIFY_CONTAINS(captureError(read), "cut short");
            options.verify = false;
            QCOMPARE(read(), expected);
        }
    }

    void verifiesModelChecksums() {
        const TemporaryDirectory temporaryDirectory;
        QCOMPARE(runProgram({"fit", text_, "-p", "20", "--lambda", "0.1", "--max-iterations", "2", "--normalize",
                             "columns", "-o", temporaryDirectory.getPath("m")})
                     .status,
                 0);
        const auto read = [&] {
            const Model model = readModel(temporaryDirectory.getPath("m"));
            return computeHash(*model.codes) + computeHash(getBytes(model.dictionary.getValues())) +
                   Json{model.getLambda(), model.views[0].normalizer.mean}.dump();
        };
        for (const std::string name : modelFileNames)
            verifyNoSilentDamage(temporaryDirectory, "m/" + name, read);

        // Version control on Windows changes the line endings.
        const std::string expected = read();
        for (const char* name : {"m/words.txt", "m/run.json"})
            temporaryDirectory.write(name, QByteArray::fromStdString(readFileContents(temporaryDirectory.getPath(name)))
                                               .replace("\n", "\r\n")
                                               .toStdString());
        QCOMPARE(read(), expected);
    }

    void refusesDeeplyDottedKey() {
        const TemporaryDirectory temporaryDirectory;
        const std::string key = QString("a.").repeated(60'000).toStdString() + 'a';
        for (const std::string& line :
             {key + " = 1", '[' + key + ']', "x = {" + key + " = 1}", "x = {y = ''''#'''', " + key + " = 1}"})
            VERIFY_CONTAINS(captureError([&] { readStudy(temporaryDirectory.write("s.toml", "\n" + line)); }),
                            "line 2: a dotted key exceeds the limit of 16 parts");
        const std::string dots(100, '.');
        const auto study =
            temporaryDirectory.write("s.toml", "title = \"\\\"" + dots + "\" # " + dots + "\ndescription = '''\n" +
                                                   dots + "'''\n[inputs]\nv = '" + text_.string() + "'\n");
        QCOMPARE(readStudy(study).description, dots);
    }

    void refusesSparseMatrixOfEmptyRows() {
        const TemporaryDirectory temporaryDirectory;
        const std::vector<std::int64_t> shape{99'999'999, 999'999};
        OutputFile file(temporaryDirectory.getPath("x.npz"));
        ZipWriter zip(file);
        zip.add("shape.npy", formatNpyHeader("<i8", {2}), getBytes(std::span(shape)));
        for (const char* name : {"row.npy", "col.npy", "data.npy"})
            zip.add(name, formatNpyHeader("|i1", {1}), "\1");
        zip.finish();
        file.commit();
        VERIFY_CONTAINS(captureError([&] { readVectors(file.getPath()); }),
                        "99999999 x 999999 with 1 entry exceeds the limit of 1,000,000 empty rows");
    }

    void refusesOverlongLine() {
        const TemporaryDirectory temporaryDirectory;
        const auto file = temporaryDirectory.write("long.txt", "first\n" + std::string(maxLineBytes + 1, 'x'));
        const QString expected = "long.txt, line 2: it is longer than the limit";
        VERIFY_CONTAINS(captureError([&] { readVectors(sampleFile("f4.npy"), with(&ReadOptions::labels, file)); }),
                        expected);
        VERIFY_CONTAINS(captureError([&] { readPairs(file, {}, {}); }), expected);
        VERIFY_CONTAINS(captureError([&] { readContext(file, {}, {}); }), expected);
        VERIFY_CONTAINS(captureError([&] { readStudy(file); }), expected);
    }
};

SPARSELENS_TEST(DamagedInputTest)
#include "damaged_input_test.moc"
