#include "core/io/read_vectors.h"
#include "tests/app/program.h"
#include "tests/core/io/reading.h"

using namespace sparselens;
using namespace sparselens::test;

/// Files that people commonly save, each of which could be misread silently.
class MisreadFilesTest : public QObject {
    Q_OBJECT
    const TemporaryDirectory directory_;

    static std::string getPath(const std::string& name) { return sampleFile("misread/" + name); }
    static EmbeddingPtr read(const std::string& name, const ReadOptions& options = {}) {
        return readVectors(getPath(name), options).vectors;
    }
    static QString formatShape(const EmbeddingPtr& vectors) {
        return QString("%1 x %2").arg(vectors->getRowCount()).arg(vectors->getDimensionCount());
    }
    static ProgramRun evaluate(const char* kind, const std::string& data, std::vector<std::string> options = {}) {
        options.insert(options.begin(), {"eval", kind, getPath("vectors.txt"), getPath(data), "--json"});
        return runProgram(options);
    }

private slots:
    void readsTheCleanVectors() {
        const QString clean = formatVectors(*read("vectors.txt"));
        for (const char* name : {"pandas-index-word-numbers.csv", "pandas-index-word-numbers.xlsx",
                                 "two-text-columns.csv", "metadata-before-numbered-columns.csv", "metadata-column.csv",
                                 "list-cell-with-index.csv", "list-cell-with-numbers.csv", "numpy-cell.csv",
                                 "comma-cell.csv", "dict.json", "records.jsonl", "orange.tab"})
            QCOMPARE(name + formatVectors(*read(name)), name + clean);
        QCOMPARE(formatVectors(*read("words-across.csv", with(&ReadOptions::transpose, true))), clean);
        QCOMPARE(read("metadata-column.csv")->getRowInfo()->columns.at(0).getName(), "length");
    }

    void readsTheRightShape() {
        for (const auto& [name, shape] : {std::pair{"header-subset.csv", "6 x 4"},
                                          {"header-spaces.txt", "6 x 8"},
                                          {"name-ends-in-number.vec", "12 x 5"},
                                          {"index-value.txt", "12 x 5"},
                                          {"quoted-newline.csv", "6 x 4"},
                                          {"pzstd.txt.zst", "6 x 4"},
                                          {"user-block.h5", "6 x 4"},
                                          {"pydata-coo.npz", "6 x 4"}})
            QCOMPARE(name + formatShape(read(name)), name + QString(shape));
        QVERIFY(read("index-value.txt")->getSparse());
        QCOMPARE(read("name-ends-in-number.vec")->words()[1], "Apollo 11");
        QVERIFY(std::ranges::contains(readVectors(getPath("anndata.h5ad")).detectedProperties, "array \"X\""));
    }

    void skipsMatlabObjects() {
        REQUIRE_REAL_DATA();
        for (const std::string name : {"matlab-map-v7.mat", "matlab-string-v7.mat", "matlab-handles-v73.mat"})
            QCOMPARE(formatShape(readVectors(getRealDataPath("misread/" + name)).vectors), "6 x 4");
    }

    void refusesWithTheCause() {
        for (const auto& [name, cause] : {std::pair{"thousands.csv", "separate thousands"},
                                          {"boolean-and-tsne.h5", "features"},
                                          {"missing-shard.h5", "which is missing"},
                                          {"scipy-dia.npz", "layout \"dia\""}})
            VERIFY_CONTAINS(captureError([&] { read(name); }), cause);
        QCOMPARE(formatVectors(*read("thousands.csv", with(&ReadOptions::decimalMark, DecimalMark::Point))),
                 "cat=1234,870,3|dog=999,12500,1|owl=40,7,2048");
    }

    void neverTakesADateForANumber() {
        QCOMPARE(read("date-word.xlsx")->words()[1], "2024-03-01");
        QCOMPARE(read("date-column.xlsx")->getRowInfo()->columns.at(0).getType(), ColumnType::Date);
        VERIFY_CONTAINS(
            runProgram({"eval", "similarity", getPath("date-rating-vectors.txt"), getPath("date-rating.xlsx")}).errors,
            "line 2: column 3 should be a number, but is \"2024-05-01\"");
    }

    void keepsLabelsWithCommasAndCounts() {
        for (const std::string name : {"labels-citations", "labels-cities", "labels-trials"}) {
            for (const char* extension : {".npy", ".tsv"}) {
                QCOMPARE(runProgram({"convert", getPath(name + ".npz"), directory_.getPath(name + extension)}).status,
                         0);
                QVERIFY(readVectors(directory_.getPath(name + extension)).vectors->words() ==
                        read(name + ".npz")->words());
            }
        }
        QCOMPARE(read("labels-with-commas.vectors.tsv", with(&ReadOptions::labels, getPath("labels-with-commas.txt")))
                     ->words()[0],
                 "dog, the dog");
    }

    void choosesTheRatingColumn() {
        for (const char* name : {"score-sd-first.csv", "mean-rt-first.csv", "pos-first.tsv"}) {
            const auto json = evaluate("similarity", name).parseJson();
            VERIFY_NEAR(json["spearman"].get<double>(), 0.432168, 1e-6);
            QCOMPARE(json["pairs_used"].get<int>(), 17);
        }
        VERIFY_CONTAINS(runProgram({"eval", "similarity", getPath("vectors.txt"), getPath("mean-rt-first.csv")}).output,
                        "ratings in column \"mean\"");
    }

    void readsNorms() {
        const auto json = evaluate("norms", "norms-concept-id.csv").parseJson();
        QCOMPARE(json["concepts_total"].get<int>(), 12);
        QCOMPARE(json["properties_total"].get<int>(), 2);
        VERIFY_CONTAINS(evaluate("norms", "norms-two-sheets.xlsx").errors, "choose one with --data-member");
        for (const std::string frequency : {"", "n/a"}) {
            const auto file = directory_.write("norms.csv", "concept,feature,frequency\ndog,barks,5\ncat,purrs," +
                                                                frequency + "\ncow,moos,2\n");
            VERIFY_CONTAINS(runProgram({"eval", "norms", getPath("vectors.txt"), file}).errors,
                            "line 3: column 3 should be a number");
        }
    }

    void readsRdms() {
        VERIFY_NEAR(evaluate("brain", "long-rdm.csv").parseJson()["rsa"].get<double>(), 0.537126, 1e-6);
        for (const auto& [name, kind] : {std::pair{"triangle-no-diagonal.csv", "distance"},
                                         {"inf-diagonal.csv", "similarity"},
                                         {"similarity-zero-diagonal.csv", "similarity"}}) {
            VERIFY_CONTAINS(evaluate("brain", name).errors, "--rdm-kind");
            VERIFY_NEAR(evaluate("brain", name, {"--rdm-kind", kind}).parseJson()["rsa"].get<double>(), 0.537126, 1e-6);
        }
    }

    void readsContexts() {
        for (const char* name : {"context.json", "pairs-with-value.csv"}) {
            const auto json = runProgram({"lattice", getPath(name), "--json"}).parseJson();
            QCOMPARE(json["objects"].get<int>(), 3);
            QCOMPARE(json["attributes"].get<int>(), 3);
            QCOMPARE(json["concepts"].get<int>(), 5);
        }
    }

    void splitsStringsThatGraphvizWouldRefuse() {
        QCOMPARE(runProgram({"lattice", getPath("long-label.cxt"), "-o", directory_.getPath("long.dot")}).status, 0);
        const QString dot = QString::fromStdString(readFileContents(directory_.getPath("long.dot")));
        QVERIFY(dot.size() > 16'384);
        for (const QString& piece : dot.split('"'))
            QCOMPARE_LT(piece.toUtf8().size(), 16'384);
    }
};

SPARSELENS_TEST(MisreadFilesTest)
#include "misread_files_test.moc"
