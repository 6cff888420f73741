#include "core/io/model_directory.h"
#include "core/io/write_vectors.h"
#include "tests/core/io/reading.h"

#include <nlohmann/json.hpp>

using namespace sparselens;
using namespace sparselens::test;

class RowMetadataTest : public QObject {
    Q_OBJECT
    const TemporaryDirectory directory_;
    static constexpr const char* words = "dog 1 0\ncat 0 1\nowl 1 1\n";

    ReadOptions attach(std::string_view table, std::string key = {}) {
        return with(&ReadOptions::metadataKey, std::move(key),
                    with(&ReadOptions::metadata, directory_.write("metadata.csv", table)));
    }

private slots:
    void attachesByKeyWhateverTheOrder() {
        for (const char* key : {"", "Word"}) {
            const LoadedVectors loaded = readBytes(words, attach("rating,Word\n3,Owl\n1,dog\n9,eel\n", key));
            QCOMPARE(formatMetadata(*loaded.vectors), "rating:number=1,,3");
            VERIFY_CONTAINS(collectWarnings(loaded), "it describes 2 of 3 rows; the others, such as \"cat\"");
        }
        QCOMPARE(
            formatMetadata(*readBytes("text,id,0,1\na,7,1.5,2\nb,8,3,4\n", attach("id,n\n8,1\n7,2\n", "id")).vectors),
            "id:number=7,8|n:number=2,1");
        VERIFY_CONTAINS(captureRefusal(words, attach("Word,n\nx,1\n", "Word")), "matches none of the rows");
        VERIFY_CONTAINS(captureRefusal(words, attach("Word,n\ndog,1\n", "name")), "its columns are Word, n");
    }

    void attachesByPositionBeforeFiltering() {
        ReadOptions options = attach("kind\nfarm animal\npet\nbird\n");
        QCOMPARE(formatMetadata(*readBytes(words, options).vectors), "kind:text=farm animal,pet,bird");
        options.words = directory_.write("list", "owl\n");
        QCOMPARE(formatMetadata(*readBytes(words, options).vectors), "kind:text=bird");
        VERIFY_CONTAINS(captureRefusal(words, attach("n\n1\n2\n")),
                        "it has 2 rows under its header, but there are 3 vectors");
        QCOMPARE(formatVectors(*readBytes("0.5 1\n2.5 3\n", attach("n,text\n1,a\n2,b\n")).vectors), "a=0.5,1|b=2.5,3");
    }

    void keepsTheOtherColumnsOfLabels() {
        const auto options =
            with(&ReadOptions::labels, directory_.write("labels.csv", "file,concept\npictures/a.png,dog\nb.png,cat\n"));
        const EmbeddingPtr vectors = readBytes("0.5 1\n2.5 3\n", options).vectors;
        QCOMPARE(formatVectors(*vectors), "dog=0.5,1|cat=2.5,3");
        QCOMPARE(vectors->getRowInfo()->findColumn(ColumnType::Picture)->getText(0),
                 directory_.getPath("pictures/a.png").string());
    }

    void filtersByCondition() {
        const char* table = "text,kind,year,0,1\na,x,1999,1.5,1\nb,y,2001,2,2\nc,y,,3,3\n";
        const auto filter = [&](const char* condition) {
            return formatVectors(*readBytes(table, with(&ReadOptions::where, condition)).vectors);
        };
        QCOMPARE(filter("kind=y"), "b=2,2|c=3,3");
        QCOMPARE(filter("kind != y"), "a=1.5,1");
        QCOMPARE(filter("year>=2e3"), "b=2,2");
        QCOMPARE(filter("year<2000"), "a=1.5,1");
        QCOMPARE(filter("year="), "c=3,3");
        QCOMPARE(filter("text=b"), "b=2,2");
        VERIFY_CONTAINS(captureError([&] { filter("kind=z"); }),
                        R"(no row has "kind" = "z"; the column has values like "x")");
        VERIFY_CONTAINS(captureError([&] { filter("kind"); }), "COLUMN=VALUE");
    }

    void survivesOutputs() {
        const EmbeddingPtr vectors =
            readBytes("text,note,n,0,1\n\"a\nb\",=1+1,1,1.5,0\na b,\"x,\"\"y\",,0,2\n").vectors;
        for (const char* name : {"out.csv", "out.npy", "other.npz", "projector.tsv"}) {
            writeVectors(directory_.getPath(name), *vectors, getOutputFormat(name));
            const EmbeddingPtr written = readVectors(directory_.getPath(name)).vectors;
            QCOMPARE(name + formatVectors(*written), name + formatVectors(*vectors));
            QCOMPARE(name + formatMetadata(*written), name + formatMetadata(*vectors));
        }
        writeVectors(directory_.getPath("out.npy"), *readBytes(words).vectors, getOutputFormat("out.npy"));
        QVERIFY(!std::filesystem::exists(directory_.getPath("out.metadata.jsonl")));
        QCOMPARE(writeVectors(directory_.getPath("out.vec"), *vectors, getOutputFormat("out.vec"))
                     .warnings.back()
                     .text.substr(0, 36),
                 "this format cannot hold the metadata");
    }

    void survivesAModelDirectory() {
        const auto options = with(&ReadOptions::storage, Storage::Sparse);
        Model model{readBytes("text,kind,0,1\n\"a\nb\",x,1.5,0\na b,x,0,2\n", options).vectors,
                    Matrix{{1}, {2}},
                    {{"view", "", 1, 1, {}}},
                    L1Penalty{},
                    0,
                    true,
                    {}};
        const std::filesystem::path path = directory_.getPath("model");
        writeModel(path, model, {});
        QCOMPARE(formatVectors(*readModel(path).codes), "a\nb=1.5,0|a b=0,2");
        QCOMPARE(formatMetadata(*readModel(path).codes), "kind:category=x,x");
        QCOMPARE(readFileContents(path / modelMetadataName),
                 "{\"text\":\"a\\nb\",\"kind\":\"x\"}\n{\"text\":\"a b\",\"kind\":\"x\"}\n");
        directory_.write("model/metadata.jsonl",
                         "{\"text\":\"a\\nb\",\"kind\":\"y\"}\n{\"text\":\"a b\",\"kind\":\"x\"}\n");
        VERIFY_CONTAINS(captureError([&] { readModel(path); }), "metadata.jsonl: it does not match its checksum");

        model.codes = readBytes("a 1 0\nb 0 2\n", options).vectors;
        writeModel(path, model, {});
        QVERIFY(!std::filesystem::exists(path / modelMetadataName));
    }
};

SPARSELENS_TEST(RowMetadataTest)
#include "row_metadata_test.moc"
