#include "core/io/benchmarks/read_pairs.h"
#include "core/io/write_vectors.h"
#include "tests/core/io/reading.h"

using namespace sparselens;
using namespace sparselens::test;

/// Files that pandas, PyArrow, PyTorch and AnnData wrote.
class ModernFormatsTest : public QObject {
    Q_OBJECT

    static constexpr const char* expected = "dog=1,0,-2.5|cat=0.5,3,0|owl=0,0.25,4";

    static LoadedVectors read(const std::string& name, const ReadOptions& options = {}) {
        return readVectors(sampleFile("modern/" + name), options);
    }

private slots:
    void readsParquetAndArrow() {
        REQUIRE_ARROW();
        for (const char* name :
             {"list-float32-snappy.parquet", "large-list-float64-zstd.parquet", "fixed-list-float16-gzip.parquet",
              "list-float32-brotli.parquet", "list-float32-lz4.parquet", "columns.parquet", "file.feather",
              "stream.arrow", "shards"})
            QCOMPARE(name + formatVectors(*read(name).vectors), name + QString(expected));
        QCOMPARE(formatMetadata(*read("shards").vectors), "kind:category=pet,pet,wild");
        QCOMPARE(formatVectors(*read("shards", with(&ReadOptions::top, 1)).vectors), "dog=1,0,-2.5");
        QVERIFY(readPairs(sampleFile("modern/pairs.parquet")).pairs.ratings == std::vector({7.5, 0.25}));
    }

    void keepsParquetTypesThroughARoundTrip() {
        REQUIRE_ARROW();
        const EmbeddingPtr vectors = read("typed.parquet").vectors;
        const QString metadata = "image:picture=PNG,PNG,PNG|kind:category=pet,pet,bird|weight:number=0.1,,2|key:text="
                                 "1152921504606846977,2,3|seen:date=2020-01-02,,2021-03-04";
        QCOMPARE(formatMetadata(*vectors), metadata);
        const TemporaryDirectory directory;
        writeVectors(directory.getPath("out.parquet"), *vectors, getOutputFormat("out.parquet"));
        const EmbeddingPtr written = readVectors(directory.getPath("out.parquet")).vectors;
        QCOMPARE(formatVectors(*written), expected);
        QCOMPARE(formatMetadata(*written), metadata);
    }

    void refusesDamagedParquet() {
        REQUIRE_ARROW();
        VERIFY_CONTAINS(captureError([] { read("null.parquet"); }), "row 2 (\"cat\"): it has no vector");
        const std::string bytes = readFileContents(sampleFile("modern/typed.parquet"));
        VERIFY_CONTAINS(captureRefusal(bytes.substr(0, bytes.size() / 2)), "it cannot be read as Parquet or Arrow");
        const TemporaryDirectory directory;
        directory.write("a.parquet", bytes);
        directory.write("b.parquet", readFileContents(sampleFile("modern/columns.parquet")));
        VERIFY_CONTAINS(captureError([&] { readVectors(directory.getPath()); }),
                        "b.parquet: it cannot be read as Parquet or Arrow: its columns differ");
    }

    void saysWhatToInstallWithoutArrow() {
        const QByteArray helper = qgetenv("SPARSELENS_ARROW");
        qputenv("SPARSELENS_ARROW", "/absent");
        const QString message = captureError([] { read("typed.parquet"); });
        qputenv("SPARSELENS_ARROW", helper);
        VERIFY_CONTAINS(message, "Install micromamba");
    }

    void readsPicklesAndTensors() {
        for (const char* name : {"dict-of-arrays.pkl", "dict-of-lists.pkl", "tuple.pkl", "named.pkl", "records.pkl",
                                 "named.pt", "view.pt", "rows.pt", "legacy.pt"})
            QCOMPARE(name + formatVectors(*read(name).vectors), name + QString(expected));
        QCOMPARE(formatMetadata(*read("records.pkl").vectors), "kind:text=pet,pet,bird");
        QCOMPARE(formatVectors(*read("state.pt").vectors), "1=1,0,-2.5|2=0.5,3,0|3=0,0.25,4");
    }

    void refusesOtherPicklesByName() {
        VERIFY_CONTAINS(captureError([] { read("frame.pkl"); }), "DataFrame\", which is not plain data");
        VERIFY_CONTAINS(captureError([] { read("module.pt"); }), "\"torch.nn.modules.sparse.Embedding\"");
        VERIFY_CONTAINS(captureRefusal("\x80\x02"
                                       "cposix\nsystem\n)R."),
                        "\"posix.system\"");
    }

    void refusesEveryTruncatedPickle() {
        const std::string bytes = readFileContents(sampleFile("modern/records.pkl"));
        for (std::size_t size = 3; size < bytes.size(); ++size)
            VERIFY_CONTAINS(captureRefusal(bytes.substr(0, size)), "pickle");
    }

    void readsAnnDataWithItsObservations() {
        const EmbeddingPtr vectors = read("sparse.h5ad").vectors;
        QCOMPARE(formatVectors(*vectors), expected);
        QCOMPARE(formatMetadata(*vectors), "kind:text=pet,pet,bird|legs:number=4,4,2");
        QCOMPARE(formatVectors(*read("sparse.h5ad", with(&ReadOptions::member, "obsm/X_umap")).vectors),
                 "dog=1,0|cat=0.5,3|owl=0,0.25");
    }
};

SPARSELENS_TEST(ModernFormatsTest)
#include "modern_formats_test.moc"
