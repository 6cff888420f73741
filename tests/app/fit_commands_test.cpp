#include "core/base/random.h"
#include "tests/app/program.h"

#include <fmt/format.h>

#include <csignal>

using namespace sparselens;
using namespace sparselens::test;

class FitCommandsTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory_;
    const std::string text_ = writeVectors("text.txt", 0, 300, 12);
    const std::string image_ = writeVectors("image.txt", 100, 400, 7);
    const std::string model_ = temporaryDirectory_.getPath("model");

    std::string writeVectors(const std::string& name, std::size_t first, std::size_t end, std::size_t columns) {
        Random random(columns);
        std::string text;
        for (std::size_t word = first; word < end; ++word) {
            text += fmt::format("w{}", word);
            for (std::size_t column = 0; column < columns; ++column)
                text += fmt::format(" {:.3f}", random.drawUniform() - 0.5);
            text += '\n';
        }
        return temporaryDirectory_.write(name, text);
    }

private slots:
    void cleanup() { std::filesystem::remove_all(model_); }

    void fitsEncodesAndListsTopWords() {
        const auto fitted =
            runProgram({"fit", text_, "-o", model_, "-p", "20", "--sparsity", "0.8", "--json"}).parseJson();
        VERIFY_NEAR(fitted["sparsity"], 0.8, 0.002);
        QVERIFY(fitted["converged"] == true);
        QVERIFY(fitted["lambda"].get<double>() > 0);
        for (const char* file : {"codes.npz", "dictionary.npy", "words.txt", "run.json"})
            QVERIFY2(std::filesystem::exists(model_ + '/' + file), file);

        const auto encoded =
            runProgram({"encode", model_, text_, "-o", temporaryDirectory_.getPath("encoded"), "--json"}).parseJson();
        VERIFY_NEAR(encoded["objective"], fitted["objective"].get<double>(), 1e-5);
        const auto top = runProgram({"top", model_, "--count", "3", "--json"}).parseJson()["dimensions"];
        QCOMPARE(top.size(), 20U);
        QVERIFY(top[0]["words"].size() == 3);
        QVERIFY(top[0]["values"][0].get<double>() >= top[0]["values"][2].get<double>());
    }

    void fitsJointlyOnEitherLexicon() {
        for (const auto& [lexicon, words] : {std::pair{"shared", 200}, {"union", 400}}) {
            const ProgramRun run = runProgram(
                {"fit", text_, image_, "-o", model_, "-p", "8", "--lambda", "0.1", "--lexicon", lexicon, "--json"});
            QCOMPARE(run.parseJson()["words"].get<int>(), words);
        }
    }

    void leavesNoModelAfterAMistake() {
        const ProgramRun empty = runProgram({"fit", text_, "-o", model_, "-p", "8", "--lambda", "5"});
        QCOMPARE(empty.status, 1);
        VERIFY_CONTAINS(empty.errors, "lambda");
        QCOMPARE(runProgram({"fit", text_, "-o", model_, "-p", "8"}).status, 2);
        QCOMPARE(runProgram({"fit", text_, "-o", model_, "-p", "8", "--sparsity", "97"}).status, 2);
        QVERIFY(!std::filesystem::exists(model_));
    }

    void leavesNoModelWhenInterrupted() {
        // The duplicate-word warning shows that reading has finished and the fit has started.
        const auto input =
            temporaryDirectory_.write("many.txt", readFileContents(writeVectors("many.txt", 0, 5000, 40)) +
                                                      readFileContents(writeVectors("one.txt", 0, 1, 40)));
        QProcess process;
        startProgram(process, {"fit", input, "-o", model_, "-p", "2000", "--lambda", "0.001", "--tolerance", "1e-9"});
        process.setReadChannel(QProcess::StandardError);
        QVERIFY(process.waitForReadyRead());
        kill(pid_t(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 130);
        for (const auto& entry : std::filesystem::directory_iterator(temporaryDirectory_.getPath()))
            QVERIFY2(entry.path().filename().string().find("model") == std::string::npos, entry.path().c_str());
    }

    void reachesTheObjectivesOfSpams_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<double>("bound");
        QTest::newRow("text") << "@glove/glove-100d.txt.gz --top 50000 -p 200 --lambda 0.05" << 0.228337 * 1.001;
        QTest::newRow("overcomplete") << "@glove/glove-100d.txt.gz --top 50000 -p 1000 --lambda 0.3 --normalize unit"
                                      << 0.422727 * 1.001;
        QTest::newRow("image") << "@image/mobilenetv2-things/per_image.npy.gz -p 256 --lambda 0.05" << 0.318661 * 1.001;
        QTest::newRow("joint") << "@glove/glove-100d.txt.gz @image/mobilenetv2-things/cnn_mean.bin.gz -p 200 "
                                  "--lambda 0.025"
                               << 0.3416;
    }

    void reachesTheObjectivesOfSpams() {
        REQUIRE_REAL_DATA();
        QFETCH(QString, arguments);
        QFETCH(double, bound);
        std::vector<std::string> words{"fit", "-o", model_, "--tolerance", "0.001", "--json"};
        for (const QString& word : arguments.split(' '))
            words.push_back(word.startsWith('@') ? getRealDataPath(word.mid(1).toStdString()).string()
                                                 : word.toStdString());
        const ProgramRun run = runProgram(words);
        QVERIFY2(run.status == 0, qPrintable(run.errors));
        VERIFY_NEAR(run.parseJson()["objective"], 0.99 * bound, 0.01 * bound);
    }
};

SPARSELENS_TEST(FitCommandsTest)
#include "fit_commands_test.moc"
