#include "tests/app/program.h"
#include "tests/core/eval/planted_kinds.h"

using namespace sparselens::test;

class EvalCommandsTest : public QObject {
    Q_OBJECT
    const PlantedKinds files_;
    const std::filesystem::path out_ = files_.temporaryDirectory.getPath("out");

    [[nodiscard]] QString readOutput(const char* name) const {
        return QString::fromStdString(readFileContents(out_ / name));
    }

private slots:
    void cleanup() { std::filesystem::remove_all(out_); }

    void writesTablesAndFiguresWithoutADisplay() {
        const auto report = runProgram({"eval", "similarity", files_.text, files_.pairs, "--with", files_.image,
                                        "--name", "<Text>", "--name", "A&B", "-o", out_, "--figure-width", "100",
                                        "--figure-height", "50", "--dpi", "254", "--json"})
                                .parseJson();
        QVERIFY(report["spearman"].get<double>() > 0.7);
        QVERIFY(report["pairs_used"] == 74);
        QVERIFY(report["pairs_total"] == 112);
        QVERIFY(readOutput("similarity.pdf").startsWith("%PDF"));
        VERIFY_CONTAINS(readOutput("similarity.svg"), R"(width="100mm" height="50mm")");
        VERIFY_CONTAINS(readOutput("similarity.svg"), ">&lt;Text&gt;</text>");
        VERIFY_CONTAINS(readOutput("similarity.tex"), R"(A\&B)");
        VERIFY_CONTAINS(readOutput("similarity.md"), "74 of 112 pairs");
        VERIFY_CONTAINS(readOutput("pairs-1-data.csv"), "w0 – w4");
        // A PNG's header has its width and height, here 1000 and 500.
        QCOMPARE(readFileContents(out_ / "similarity.png").substr(16, 8), std::string("\0\0\x03\xe8\0\0\x01\xf4", 8));
    }

    void predictsPropertiesAndNamesTheirDimensions() {
        const auto report = runProgram({"eval", "norms", files_.text, files_.norms, "--property", "kind 2", "-o", out_,
                                        "--figure-format", "csv", "--json"})
                                .parseJson();
        QVERIFY(report["f1"] == 1);
        QVERIFY(report["f1_by_class"]["odd"] == 1);
        QVERIFY(report["top_weights"].size() == 20);
        QVERIFY(readOutput("weights-1-data.csv").split('\n').at(1).contains("\"2: w"));
        const ProgramRun unknown = runProgram({"eval", "norms", files_.text, files_.norms, "--property", "red"});
        QCOMPARE(unknown.status, 1);
        VERIFY_CONTAINS(unknown.errors, "kind 0");
    }

    void refitsForTheBestDimensionTest() {
        const auto report =
            runProgram({"eval", "dimensions", files_.text, files_.norms, "--refit", "4", "--json"}).parseJson();
        VERIFY_NEAR(report["refit"]["sparsity"], 0.75, 0.01);
        QVERIFY(report["models"] == nlohmann::json({"NNSE", "Dense", "SVD"}));
        QVERIFY(report["scores"][0]["best_rho"].get<double>() > 0.7);
        QVERIFY(report["scores"][0]["best_rho_shuffled"].get<double>() < 0.3);
        QCOMPARE(runProgram({"eval", "dimensions", files_.text, files_.norms}).status, 2);
    }

    void scoresAndDrawsParticipants() {
        const auto report =
            runProgram({"eval", "brain", files_.text, files_.patterns[0], files_.patterns[1], "--json"}).parseJson();
        QVERIFY(report["words"] == 12);
        QVERIFY(report["p"].get<double>() < 0.01);
        QVERIFY(report["ceiling_lower"].get<double>() < report["ceiling_upper"].get<double>());

        const auto items =
            files_.temporaryDirectory.write("items.csv", "word,category\nw0,a\nw1,b\nw4,a\nw5,b\nw30,a\n");
        const auto figure = files_.temporaryDirectory.getPath("rdms.csv");
        const auto drawn = runProgram({"rdms", files_.text, "--rdm", files_.patterns[0], "--items", items, "--order",
                                       "category", "-o", figure, "--json"})
                               .parseJson();
        QVERIFY(drawn["order"] == nlohmann::json({"w0", "w4", "w1", "w5"}));
        VERIFY_CONTAINS(QString::fromStdString(drawn["note"]), "4 of 5 words");
        VERIFY_CONTAINS(QString::fromStdString(readFileContents(figure)),
                        ("text − " + figure.parent_path().filename().string() + " p1,w0,w4,w1,w5").c_str());
    }
};

SPARSELENS_TEST(EvalCommandsTest)
#include "eval_commands_test.moc"
