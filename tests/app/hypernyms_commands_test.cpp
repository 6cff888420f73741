#include "tests/app/program.h"

#include <QDir>

using namespace sparselens;
using namespace sparselens::test;

class HypernymsCommandsTest : public QObject {
    Q_OBJECT
    const TemporaryDirectory temporaryDirectory_;
    const QString task_ = " text.txt --train train.txt train-gold.txt --queries test.txt";

private slots:
    void initTestCase() {
        std::filesystem::copy(getFixturePath("fixtures/release-0.1.0"), temporaryDirectory_.getPath());
        std::filesystem::current_path(temporaryDirectory_.getPath());
    }

    void cleanupTestCase() { QDir::setCurrent(QDir::rootPath()); }

    void scoresPredictionsAsPredictReports() {
        const auto predicted =
            runCommandLine("hypernyms predict" + task_ + " --gold test-gold.txt -o a.txt --json").parseJson();
        const auto scored = runCommandLine("hypernyms score test-gold.txt a.txt --json").parseJson();
        QVERIFY(predicted.at("map").get<double>() > 0);
        VERIFY_NEAR(scored.at("map"), predicted.at("map").get<double>(), 1e-12);
        VERIFY_NEAR(scored.at("mrr"), predicted.at("mrr").get<double>(), 1e-12);
        QCOMPARE(std::ranges::count(readFileContents("a.txt"), '\n'),
                 std::ranges::count(readFileContents("test.txt"), '\n'));
    }

    void predictsWithoutReadingGold() {
        QCOMPARE(runCommandLine("hypernyms predict" + task_ + " --gold test-gold.txt -o b.txt").status, 0);
        QCOMPARE(runCommandLine("hypernyms predict" + task_ + " -o c.txt").status, 0);
        QCOMPARE(readFileContents("c.txt"), readFileContents("b.txt"));
    }

    void scoresKnownRanking() {
        temporaryDirectory_.write("gold.txt", "animal\nplant\n");
        temporaryDirectory_.write("ranking.txt", "animal\ttool\ntool\tplant\n");
        // The 2018 rule ignores a hit past the number of gold terms.
        VERIFY_NEAR(runCommandLine("hypernyms score gold.txt ranking.txt --json").parseJson().at("mrr"), 0.5, 1e-12);
        VERIFY_NEAR(runCommandLine("hypernyms score gold.txt ranking.txt --rule 2019 --json").parseJson().at("mrr"),
                    0.75, 1e-12);
    }

    void refusesPredictionsOfOtherLength() {
        temporaryDirectory_.write("short.txt", "animal\n");
        const ProgramRun run = runCommandLine("hypernyms score test-gold.txt short.txt");
        VERIFY_CONTAINS(run.errors, "short.txt");
        QCOMPARE(run.status, 1);
    }
};

SPARSELENS_TEST(HypernymsCommandsTest)
#include "hypernyms_commands_test.moc"
