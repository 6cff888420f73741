#include "tests/app/program.h"
#include "tests/core/eval/planted_kinds.h"

using namespace sparselens::test;

class CheckCommandsTest : public QObject {
    Q_OBJECT
    const PlantedKinds files_;
    const std::string model_ = files_.temporaryDirectory.getPath("model");
    const std::string joint_ = files_.temporaryDirectory.getPath("joint");

    static nlohmann::json runForReport(std::vector<std::string> arguments) {
        arguments.emplace_back("--json");
        const ProgramRun run = runProgram(arguments);
        if (run.status != 0)
            throw std::runtime_error(run.errors.toStdString());
        return run.parseJson();
    }

    [[nodiscard]] QString toText(const char* name) const {
        return QString::fromStdString(readFileContents(files_.temporaryDirectory.getPath(name)));
    }

private slots:
    void initTestCase() {
        runForReport({"fit", files_.text, "-o", model_, "-p", "8", "--lambda", "0.3"});
        runForReport({"fit", files_.text, files_.image, "-o", joint_, "-p", "8", "--lambda", "0.3"});
    }

    void checksAModel() {
        const auto health =
            runForReport({"check", "health", model_, files_.text, "-o", files_.temporaryDirectory.getPath("health")});
        // Eight dimensions for four kinds.
        QVERIFY(health["near_duplicates"].get<double>() > 0);
        QVERIFY(health["advice"]["Near-duplicate pairs"] == "Fewer dimensions");
        QVERIFY(health["worst_words"].size() == 60);
        QVERIFY(toText("health/health.pdf").startsWith("%PDF"));
        QCOMPARE(runForReport({"check", "stability", model_, files_.text, "--refits", "2"})["reproducibility"].size(),
                 8U);
        VERIFY_NEAR(runForReport({"check", "match", model_, model_})["mean_correlation"], 1, 1e-6);

        const auto read = runForReport({"check", "interpretability", model_, files_.text, "--reference", files_.image});
        QVERIFY(read["dist_ratio"].get<double>() > read["scores"][1]["dist_ratio"]["value"].get<double>());
        QVERIFY(read["reference_words"] == 40);
        QVERIFY(read["warnings"].empty());
        QCOMPARE(runForReport({"check", "interpretability", joint_, "--reference", files_.image})["warnings"].size(),
                 1U);
    }

    void sweepsAndWritesOnePoint() {
        std::vector<std::string> words{"sweep", files_.text, "--lambda", "0.1,0.3",
                                       "-p",    "4,6",       "--norms",  files_.norms};
        const auto points = runForReport(words)["points"];
        QCOMPARE(points.size(), 4U);
        words.insert(words.end(), {"--point", "3", "-o", files_.temporaryDirectory.getPath("point")});
        VERIFY_NEAR(runForReport(words)["sparsity"], points[3]["sparsity"].get<double>(), 0.01);
        QCOMPARE(runProgram({"sweep", files_.text, "--lambda", "0.1,x", "-p", "4"}).status, 2);
    }

    void aPointIsCountedAmongTheLambdasThatFit() {
        std::vector<std::string> words{"sweep", files_.text, "--lambda", "0.1,0.3,50", "-p", "4,6", "--seeds", "2"};
        const auto points = runForReport(words)["points"];
        words.insert(words.end(), {"-o", files_.temporaryDirectory.getPath("late"), "--point", "7"});
        QVERIFY(runForReport(words)["objective"] == points.at(7)["objective"]);
        words.back() = "8";
        VERIFY_CONTAINS(runProgram(words).errors, "0 to 7, not 8");
    }

    void saysWhichWidthAModelNeeds() {
        const std::string narrow = files_.temporaryDirectory.write("narrow.txt", "a 0.5 1\n");
        std::vector<std::string> words{"encode", model_, narrow, "-o", files_.temporaryDirectory.getPath("encoded")};
        VERIFY_CONTAINS(runProgram(words).errors, "its vectors have 2 dimensions, but the model needs ");
        words.insert(words.end(), {"--view", "3"});
        VERIFY_CONTAINS(runProgram(words).errors, "there is no modality 3");
    }

    void suggestsLabelsAndShowsThem() {
        const std::string labels = files_.temporaryDirectory.getPath("labels.csv");
        const auto first = runForReport({"label", model_, "--norms", files_.norms, "-o", labels})["labels"].at(0);
        QVERIFY(runForReport({"top", model_, "--dimension-labels",
                              labels})["dimensions"][first["dimension"].get<int>()]["label"] == first["label"]);
        runForReport({"show", "heatmap", model_, "w0", "w1", "w2", "w3", "--dimension-labels", labels, "-o",
                      files_.temporaryDirectory.getPath("heatmap.csv")});
        VERIFY_CONTAINS(toText("heatmap.csv"), ": kind ");
        QVERIFY(
            !runForReport({"label", joint_, "--from", model_, "--dimension-labels", labels, "--least", "0.4"})["labels"]
                 .empty());
        VERIFY_CONTAINS(runProgram({"top", joint_, "--dimension-labels", labels}).errors, "another model");
    }

    void predictsTheViewThatAWordLacks() {
        QCOMPARE(runForReport({"show", "views", joint_, files_.image, files_.text})["views"].dump(),
                 R"(["text","image"])");
        QVERIFY(runForReport({"predict", joint_, files_.text, "-o",
                              files_.temporaryDirectory.getPath("predicted.txt")})["dimensions"] == 7);
        // The image file ends at w39.
        for (std::size_t word = 40; word < PlantedKinds::words; ++word) {
            const QStringList cells = toText("predicted.txt").split('\n').at(qsizetype(word)).split(' ').mid(1);
            QCOMPARE(
                std::size_t(std::ranges::max_element(cells, {}, [](const QString& cell) { return cell.toDouble(); }) -
                            cells.begin()),
                word % 4);
        }
    }
};

SPARSELENS_TEST(CheckCommandsTest)
#include "check_commands_test.moc"
