#include "core/io/arrays/array_file.h"
#include "core/io/arrays/npy.h"
#include "core/io/tables/csv_writer.h"
#include "core/io/tables/table.h"
#include "tests/core/io/reading.h"

#include <numeric>

using namespace sparselens;
using namespace sparselens::test;

class FormatsTest : public QObject {
    Q_OBJECT
    const QString three_ = "cat=1,0,-2,3|dög=0,4,0,5|fish=6,0,7,-8";

    static float computeLargestDifference(const Embedding& left, const Embedding& right) {
        float largest =
            left.words() == right.words() && left.getDimensionCount() == right.getDimensionCount() ? 0 : INFINITY;
        for (std::size_t i = 0; largest < INFINITY && i < left.getDense()->getValues().size(); ++i)
            largest = std::max(largest, std::abs(left.getDense()->data()[i] - right.getDense()->data()[i]));
        return largest;
    }

private slots:
    void readsFilesWithTheirWords() {
        for (const char* name : {"dense.npz", "cells.mat", "struct.mat", "sparse.mat", "v73.mat", "group.h5",
                                 "pandas.csv", "sheet.xlsx", "text.gz", "text.xz", "one.zip", "text.tar.gz"}) {
            // With a file name that does not indicate the format.
            QCOMPARE(name + formatVectors(*readBytes(readFileContents(sampleFile(name))).vectors), name + three_);
        }
    }

    void readsBareMatrices() {
        const TemporaryDirectory temporaryDirectory;
        const auto options = with(&ReadOptions::labels, sampleFile("words.npy"));
        const auto filter = with(&ReadOptions::words, temporaryDirectory.write("list", "fish\ncat\n"), options);
        for (const char* name : {"f4.npy", "fortran.npy", "big_endian.npy", "f2.npy", "i1.npy", "i8.npy", "csr.npz",
                                 "csc.npz", "coo.npz", "bf16.safetensors"}) {
            QCOMPARE(name + formatVectors(*readVectors(sampleFile(name), options).vectors), name + three_);
            QCOMPARE(formatVectors(*readVectors(sampleFile(name), filter).vectors), "cat=1,0,-2,3|fish=6,0,7,-8");
            TablePreview table;
            QCOMPARE(formatVectors(*previewVectors(sampleFile(name), {}, 1, table).vectors), "1=1,0,-2,3");
        }
        QVERIFY(readVectors(sampleFile("csr.npz")).vectors->getSparse());
        QVERIFY(readVectors(sampleFile("csr.npz"), with(&ReadOptions::storage, Storage::Dense)).vectors->getDense());
        const LoadedVectors turned = readVectors(sampleFile("transposed.npy"), options);
        VERIFY_CONTAINS(formatVectors(*turned.vectors), "cat=1,0,-2,3,1,0,-2,3|");
        VERIFY_CONTAINS(collectWarnings(turned), "each column is a word");
        const auto headed = with(&ReadOptions::labels, temporaryDirectory.write("headed", "word\na\nb\nc\n"));
        VERIFY_CONTAINS(captureError([&] { readVectors(sampleFile("f4.npy"), headed); }), "4 labels");
    }

    void offersAChoice() {
        try {
            readVectors(sampleFile("several.npz"));
            QFAIL("it chose by itself");
        } catch (const MemberSelectionError& choice) {
            QCOMPARE(choice.getMembers().size(), 2U);
            QCOMPARE(choice.getMembers()[1].name, "second");
        }
        const auto zip = sampleFile("several.zip");
        VERIFY_CONTAINS(captureError([&] { readVectors(zip); }), "cells.mat");
        for (const char* member : {"several.npz/second", "cells.mat"})
            QCOMPARE(formatVectors(*readVectors(zip, with(&ReadOptions::member, member)).vectors), three_);
        QCOMPARE(formatVectors(*readVectors(zip, with(&ReadOptions::labelMember, "words.npy",
                                                      with(&ReadOptions::member, "f4.npy")))
                                    .vectors),
                 three_);
    }

    void readsWord2VecBinaryWithAndWithoutNewlines() {
        const std::array values{1.5F, -2.F};
        const std::string row(getBytes(std::span<const float>(values)));
        for (const std::string end : {"", "\n"}) {
            const std::string file = "2 2\na " + row + end + "\xff " + row + end;
            QCOMPARE(formatVectors(*readBytes(file).vectors), "a=1.5,-2|\ufffd=1.5,-2");
            VERIFY_CONTAINS(captureRefusal(file.substr(0, file.size() - 3)), "row 2");
            VERIFY_CONTAINS(collectWarnings(readBytes('3' + file.substr(1))), "promises 3 rows");
        }
    }

    void composesFastTextVectorsAsGensimDoes() {
        QVERIFY(computeLargestDifference(*readVectors(sampleFile("fasttext.bin")).vectors,
                                         *readVectors(sampleFile("fasttext.vec")).vectors) < 1e-6);
    }

    void refusesBadArrays() {
        VERIFY_CONTAINS(captureRefusal(readFileContents(sampleFile("pickle.npy"))), "numpy.save");
        VERIFY_CONTAINS(captureRefusal(formatNpyHeader("<f4", {1'000'000'000'000, 300})), "limits");
        VERIFY_CONTAINS(captureRefusal(formatNpyHeader("<f4", {90'000'000, 300})), "row 1: the file ends");
        VERIFY_CONTAINS(captureRefusal(formatNpyHeader("<f4", {2, 2, 2}) + std::string(32, 0)), "2 x 2 x 2");
        VERIFY_CONTAINS(captureRefusal(formatNpyHeader("<f4", {2, 1}) + std::string(4, 0) + std::string(4, '\xff')),
                        "row 2: value 1 is nan");
    }

    void readsALargeArrayInParts() {
        constexpr std::size_t rows = 30'011;
        constexpr std::size_t width = 77;
        const auto check = [](auto values, const char* type) {
            std::iota(values.begin(), values.end(), 1.0F);
            const auto file = [&] {
                return formatNpyHeader(type, {rows, width}) + std::string(getBytes(std::span(values)));
            };
            QVERIFY(std::ranges::equal(readBytes(file()).vectors->getDense()->getValues(), values));
            QVERIFY(
                std::ranges::equal(readBytes(file(), with(&ReadOptions::top, 20'000U)).vectors->getDense()->getValues(),
                                   std::span(values).first(20'000 * width)));
            values[13'000 * width + 4] = values[14'000 * width] = NAN;
            VERIFY_CONTAINS(captureRefusal(file()), "row 13001: value 5 is nan");
        };
        check(std::vector<float>(rows * width), "<f4");
        check(std::vector<double>(rows * width), "<f8");
    }

    void noticesEveryCutAndChangedBit() {
        for (const char* name :
             {"text.gz", "text.xz", "dense.npz", "cells.mat", "struct.mat", "f4.npy", "group.h5", "sheet.xlsx"}) {
            const std::string file = readFileContents(sampleFile(name));
            for (const std::size_t lost : {std::size_t(1), std::size_t(9), file.size() / 3})
                QVERIFY2(captureRefusal(file.substr(0, file.size() - lost)) != "no error", name);
        }
        const std::string packed = readFileContents(sampleFile("text.gz"));
        VERIFY_CONTAINS(captureRefusal(packed.substr(0, packed.size() - 14)), "line 3");
        int refused = 0;
        for (std::size_t bit = 0; bit < 8 * packed.size(); bit += 3) {
            std::string changed = packed;
            changed[bit / 8] = char(changed[bit / 8] ^ 1 << bit % 8);
            QString result = three_; // Some header bits are unused.
            refused += captureError([&] { result = formatVectors(*readBytes(changed).vectors); }) != "no error";
            QCOMPARE(result, three_);
        }
        QVERIFY(refused > 100);
    }

    void listsArraysInRowMajorOrder() {
        for (const auto& [file, name] :
             {std::pair{"fortran.npy", ""}, {"struct.mat", "model.vectors"}, {"group.h5", "data/vectors"}}) {
            const NumericArray array = openArrays(sampleFile(file))->readNumbers(name);
            QVERIFY((array.shape == Shape{3, 4}));
            QVERIFY((array.values == std::vector<double>{1, 0, -2, 3, 0, 4, 0, 5, 6, 0, 7, -8}));
        }
        QCOMPARE(openArrays(sampleFile("group.h5"))->readStrings("@measure").at(0), "cosine");
        QVERIFY(!openArrays(sampleFile("pandas.csv")));
    }

    void readsTables() {
        for (const char* text : {"a\tb\t1.5\n\nc\td\t2\n", "a b 1,5\n\nc d 2,0\n", "a;b;1,5\n;;\n\"c\";d;2",
                                 "a, b, 1.5\r\n\r\nc,d,2\r\n"}) {
            const Table table = parseTable("t", text);
            QCOMPARE(table.rows.size(), 2U);
            QCOMPARE(table.parseFiniteNumber(table.rows[0], 2), 1.5);
            QCOMPARE(table.rows[1].getCell(0), "c");
            VERIFY_CONTAINS(captureError([&] { (void)table.parseFiniteNumber(table.rows[1], 1); }),
                            "t, line 3: column 2");
        }
        QCOMPARE(parseTable("t", "a b,c d,1\ne,f,2\n").rows[0].getCell(1), "c d");
        QCOMPARE(readTable(sampleFile("sheet.xlsx")).rows.at(2).line, 4U);
    }

    void keepsFormulasInert() {
        QCOMPARE(CsvWriter().addText("=1+1").addText("a,\"b").addNumber(-0.5).addNumber(NAN).endRow().getText(),
                 "'=1+1,\"a,\"\"b\",-0.5,\n");
    }

    void readsPublishedFiles() {
        REQUIRE_REAL_DATA();
        const auto read = [](const std::string& name) {
            return readVectors(getRealDataPath("formats/" + name)).vectors;
        };
        for (const auto& [left, right] : {std::pair{"word2vec/similarity.bin", "word2vec/similarity.txt"},
                                          {"word2vec/similarity.bin", "glove/similarity.nodims"},
                                          {"word2vec/high_precision.kv.bin", "word2vec/high_precision.kv.txt"},
                                          {"fasttext/lee_fasttext.bin", "fasttext/lee_fasttext.vec"},
                                          {"fasttext/crime-and-punishment.bin", "fasttext/crime-and-punishment.vec"}})
            QVERIFY2(computeLargestDifference(*read(left), *read(right)) < 1e-4, left);
        for (const auto& [name, rows, width] : {std::tuple{"word2vec/euclidean_vectors.bin", 2747U, 10U},
                                                {"word2vec/tokensModel.bin", 1186, 200},
                                                {"fasttext/pang_lee_polarity_fasttext.vec.gz", 1694, 100},
                                                {"projector/bbc_vecs.tsv", 999, 16},
                                                {"projector/iris_tensors.bytes", 150, 4}})
            QVERIFY2(read(name)->getRowCount() == rows && read(name)->getDimensionCount() == width, name);
        QCOMPARE(read("word2vec/utf8-incomplete.bin")->words()[1], "zee\xbfn");
        QVERIFY(read("sparse/vice_things_final_embedding.npy")->getDense());
        for (const char* name : {"mat/92_modelRDMs.mat", "rsatoolbox/Usage.hdf5"})
            VERIFY_CONTAINS(captureError([&] { read(name); }), "RDMs");
        QCOMPARE(readTable(getRealDataPath("norms/binder/binder-norms.xlsx")).rows.size(), 536U);
    }
};

SPARSELENS_TEST(FormatsTest)
#include "formats_test.moc"
