#include "core/schema/command_line.h"
#include "core/steps/concat/concat_step.h"
#include "core/steps/intersect/intersect_step.h"
#include "core/steps/load/load_step.h"
#include "core/steps/normalize/normalize_step.h"
#include "core/steps/pool/pool_step.h"
#include "core/steps/registry.h"
#include "core/steps/restrict/restrict_step.h"
#include "core/steps/svd/svd_step.h"
#include "tests/app/program.h"

#include <sys/stat.h>

#include <csignal>
#include <fstream>

using namespace sparselens;
using namespace sparselens::test;

class VectorsCommandsTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory_;
    const std::string vectors_ = temporaryDirectory_.write("v.txt", "a 3 4\nb 0 2\na 0.5 1\n");
    const std::string out_ = temporaryDirectory_.getPath("out.txt");

private slots:
    void infoPrintsOneObjectAndWarnsOnStandardError() {
        const ProgramRun run = runProgram({"info", vectors_, "--json", "--threads", "1"});
        QCOMPARE(run.status, 0);
        QVERIFY(run.parseJson()["words"] == 2);
        QVERIFY(run.parseJson()["format"] == "glove");
        QCOMPARE(run.parseJson()["warnings"].size(), 1U);
        VERIFY_CONTAINS(run.errors, "line 3");
    }

    void listsTheNeighboursOfEachWord() {
        const std::string file = temporaryDirectory_.write("near.txt", "a 1 0\nb 1 1\nc 1 9\n");
        QCOMPARE(runProgram({"neighbours", file, "A", "c", "-n", "5"}).output, "a: b, c\nc: b, a\n");
        VERIFY_CONTAINS(runProgram({"neighbours", file, "d"}).errors, "\"d\" is not among");
    }

    void keepsRowsOfRepeatedClassesButRefusesRepeatedWords() {
        std::string table;
        for (int row = 0; row < 12; ++row)
            table += std::to_string(row) + ".5\t1.5\t" + (row < 6 ? "setosa\n" : "virginica\n");
        const std::string classes = temporaryDirectory_.write("classes.tsv", "length\twidth\tclass\n" + table);
        QVERIFY(runProgram({"info", classes, "--json"}).parseJson()["words"] == 12);
        const std::string file = temporaryDirectory_.write("labels.tsv", "length\twidth\tword\n" + table);
        VERIFY_CONTAINS(runProgram({"info", file}).errors, "its 12 rows have only 2 different words");
        QVERIFY(runProgram({"info", file, "--repeats", "first", "--json"}).parseJson()["words"] == 2);
    }

    void tellsBadUsageFromBadInput() {
        const std::vector<std::pair<std::vector<std::string>, int>> cases{
            {{"--version"}, 0},
            {{"derive", "svd", "--help"}, 0},
            {{"data", "show", "cslb"}, 0},
            {{"info", temporaryDirectory_.getPath("missing")}, 1},
            {{"data", "get", "cslb"}, 1},
            {{"inof", vectors_}, 2},
            {{"info"}, 2},
            {{"derive"}, 2},
            {{"info", vectors_, "--top", "-1"}, 2},
            {{"info", vectors_, "--top", "1", "--top", "2"}, 2},
            {{"info", vectors_, "--normalize", "l2"}, 2},
            {{"info", vectors_, "--threads", "0"}, 2},
            {{"convert", vectors_, "out.doc"}, 2},
        };
        for (const auto& [arguments, status] : cases) {
            const ProgramRun run = runProgram(arguments);
            QVERIFY2(run.status == status, qPrintable(QString::fromStdString(arguments.back()) + ": " + run.errors));
            QCOMPARE(run.output.isEmpty(), status != 0);
        }
    }

    void convertsPoolsAndNormalises() {
        QCOMPARE(runProgram({"convert", vectors_, out_, "--pool", "mean"}).status, 0);
        QCOMPARE(readFileContents(out_), "a 1.75 2.5\nb 0 2\n");
        QCOMPARE(runProgram({"convert", vectors_, out_, "--normalize", "unit", "--top", "1"}).status, 0);
        QCOMPARE(readFileContents(out_), "a 0.6 0.8\n");
        QCOMPARE(runProgram({"convert", temporaryDirectory_.write("bad", "a 1 2\nb 3\n"), out_}).status, 1);
        QCOMPARE(readFileContents(out_), "a 0.6 0.8\n");
    }

    void takesOptionsForEachInput() {
        QCOMPARE(runProgram({"derive", "concat", "--normalize", "none", "--normalize", "unit", vectors_, vectors_,
                             "--alpha", "0.25", "-o", out_})
                     .status,
                 0);
        QCOMPARE(readFileContents(out_), "a 0.75 1 0.45000002 0.6\nb 0 0.5 0 0.75\n");
    }

    void runsTheCommandOfEveryStep() {
        LoadSettings load{vectors_};
        load.options.header = false;
        load.options.delimiter = Delimiter::Space;
        const std::vector<std::pair<Step, std::size_t>> steps{{loadStep(load), 0},
                                                              {makeNormalizeStep(Normalization::Unit), 1},
                                                              {makeRestrictStep({{}, 1}), 1},
                                                              {makePoolStep({Pooling::Max}), 1},
                                                              {makeIntersectStep(1), 2},
                                                              {makeConcatStep({{.weight = 0.3}, {.weight = 0.7}}), 2},
                                                              {makeSvdStep(1), 1}};
        for (const auto& [step, inputs] : steps) {
            const ProgramRun run = runProgram(
                buildCommandLine(getStepKind(step.kind), step.settings, std::vector(inputs, vectors_), out_));
            QVERIFY2(run.status == 0, qPrintable(run.errors));
        }
    }

    void leavesNoOutputWhenInterrupted() {
        const TemporaryDirectory directory;
        QCOMPARE(mkfifo(directory.getPath("pipe").c_str(), 0600), 0);
        QProcess process;
        startProgram(process, {"convert", directory.getPath("pipe"), directory.getPath("out.txt")});
        {
            // The pipe opens once the program reads, and by then it handles the signal.
            std::ofstream pipe(directory.getPath("pipe"));
            kill(pid_t(process.processId()), SIGINT);
            QTest::qWait(300);
            pipe << "a 1 2\n";
        }
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 130);
        QCOMPARE(std::distance(std::filesystem::directory_iterator(directory.getPath()), {}), 1);
    }
};

SPARSELENS_TEST(VectorsCommandsTest)
#include "vectors_commands_test.moc"
