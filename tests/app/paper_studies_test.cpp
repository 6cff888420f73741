#include "tests/app/program.h"

using namespace sparselens::test;

class PaperStudiesTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory_;

    static std::string getStudyPath(const std::string& name) { return getFixturePath("../resources/studies/" + name); }

    /// Columns count from 0 after the model's name.
    double scoreIn(const std::string& table, const QString& model, int column) {
        const QString text = QString::fromStdString(readFileContents(temporaryDirectory_.getPath("derby") / table));
        return text.section('\n' + model + ',', 1).section('\n', 0, 0).section(',', column, column).toDouble();
    }

private slots:
    void derbyHasThePapersPattern() {
        REQUIRE_REAL_DATA();
        const ProgramRun run = runProgram({"run", getStudyPath("derby-2018.toml"), "--data", getRealDataPath({}), "-o",
                                           temporaryDirectory_.getPath("derby")});
        QVERIFY2(run.status == 0, qPrintable(run.errors));
        // NumPy's values for these words.
        VERIFY_NEAR(scoreIn("figure-1-scores.csv", "Multimodal,CNN-Mean + GloVe", 3), 0.768, 0.001);
        VERIFY_NEAR(scoreIn("table-3.csv", "CNN-Mean + GloVe", 0), 0.687, 0.001);
        QVERIFY(scoreIn("table-2.csv", "CNN-Mean + GloVe JNNSE", 5) > scoreIn("table-2.csv", "GloVe", 5) + 3);
        QVERIFY(scoreIn("table-2.csv", "GloVe", 5) > 30);
    }

    void oneLineMakesTheSixteenModels() {
        REQUIRE_REAL_DATA();
        QString study = QString::fromStdString(readFileContents(getStudyPath("derby-2018.toml")));
        const auto steps = [&] {
            const std::string file = temporaryDirectory_.write("study.toml", study.toStdString());
            return runProgram({"run", file, "--data", getRealDataPath({}), "--check", "--json"})
                .parseJson()["steps"]
                .get<int>();
        };
        const int before = steps();
        study.replace("# Word2Vec = \"word2vec/vectors.bin\"", "Word2Vec = \"formats/word2vec/similarity.bin\"");
        // The file, its normalised vectors, six models and three refits.
        QCOMPARE(steps(), before + 11);
    }

    void berendStudyIsValid() {
        REQUIRE_REAL_DATA();
        VERIFY_CONTAINS(
            runProgram({"run", getStudyPath("berend-2018.toml"), "--data", getRealDataPath({}), "--check"}).output,
            "20 steps");
    }
};

SPARSELENS_TEST(PaperStudiesTest)
#include "paper_studies_test.moc"
