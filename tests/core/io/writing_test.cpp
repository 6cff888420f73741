#include "core/base/random.h"
#include "core/io/bytes/output.h"
#include "core/io/hash.h"
#include "core/io/model_directory.h"
#include "core/io/write_vectors.h"
#include "tests/core/io/reading.h"

#include <nlohmann/json.hpp>

#include <bit>

using namespace sparselens;
using namespace sparselens::test;

class WritingTest : public QObject {
    Q_OBJECT

    static std::ptrdiff_t getEntries(const std::filesystem::path& directory) {
        return std::distance(std::filesystem::directory_iterator(directory), {});
    }

    static Model makeSmallModel() {
        const auto codes = std::make_shared<const Embedding>(Lexicon{"a", "", "\xff"},
                                                             SparseMatrix::fromDense({{1, 0}, {0, 0}, {2, 3}}));
        const ModelView view{"text", "abc", 3, 0.5, {Normalization::Columns, {0.1F, 0.2F, 0.3F}}};
        return {codes,
                {{1, 0, 0}, {0, 0.6F, 0.8F}},
                {view},
                L1Penalty{0.05},
                0.25,
                true,
                {{1, 0.3, 0.5, 0.05}},
                {.sparsity = {}, .seed = UINT64_MAX}};
    }

private slots:
    void everyFormatReadsBackExactly() {
        Random random(3);
        const Lexicon words{"word", "\"", "=1+1", "'-", "a,b;c", "1990", "nan", "#", "é😀", "\u00a0"};
        Matrix values(words.size(), 40);
        for (float& value : values.getValues())
            value = random.drawBelow(4) == 0 ? 0 : std::bit_cast<float>(std::uint32_t(random.drawBits()) & 0xbfffffff);
        for (const Embedding& vectors : {Embedding(words, values), Embedding(words, SparseMatrix::fromDense(values))}) {
            for (const VectorFormat* format : listOutputFormats()) {
                const TemporaryDirectory temporaryDirectory;
                const auto path = temporaryDirectory.getPath("out" + std::string(format->extension));
                QVERIFY(writeVectors(path, vectors, getOutputFormat(path)).warnings.empty());
                const EmbeddingPtr read = readVectors(path, with(&ReadOptions::storage, Storage::Dense)).vectors;
                QVERIFY2(read->words() == words && *read->getDense() == values, format->name.data());
            }
        }
    }

    void writesBytesBackAsTheyCame() {
        const TemporaryDirectory temporaryDirectory;
        const std::string text = "\xff 1 2\n\xfe 3 4\n. . . 0.1 1e-07\n";
        writeVectors(temporaryDirectory.getPath("out"), *readBytes(text).vectors, getOutputFormat("x.txt"));
        QCOMPARE(readFileContents(temporaryDirectory.getPath("out")), text);
    }

    void warnsOfWordsThatAFormatCannotHold() {
        const TemporaryDirectory temporaryDirectory;
        const Embedding vectors(Lexicon{"route 66", "a\nb"}, Matrix{{1}, {2}});
        QCOMPARE(writeVectors(temporaryDirectory.getPath("out"), vectors, getOutputFormat("x.txt")).warnings.size(),
                 1U);
        QCOMPARE(readFileContents(temporaryDirectory.getPath("out")), "route_66 1\na_b 2\n");
    }

    void leavesNothingWhenStopped() {
        const TemporaryDirectory temporaryDirectory;
        const auto path = temporaryDirectory.write("out.npy", "old");
        std::stop_source source;
        source.request_stop();
        const TaskContext stopped{source.get_token(), {}};
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 writeVectors(path, *makeSmallModel().codes, getOutputFormat("x.npy"), stopped));
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 writeModel(temporaryDirectory.getPath("model"), makeSmallModel(), {}, stopped));
        QCOMPARE(readFileContents(path), "old");
        QCOMPARE(getEntries(temporaryDirectory.getPath()), 1);
        VERIFY_CONTAINS(captureError([&] { writeFile(temporaryDirectory.getPath("no/such"), "x"); }),
                        "cannot be written");
    }

    void modelsReadBack() {
        const TemporaryDirectory temporaryDirectory;
        const Model model = makeSmallModel();
        writeModel(temporaryDirectory.getPath("m/"), model, {{"dimensions", 2}});
        const LoadedVectors loaded = readVectors(temporaryDirectory.getPath("m"));
        QCOMPARE(computeHash(*loaded.vectors), computeHash(*model.codes));
        QVERIFY(loaded.model->dictionary == model.dictionary);
        QVERIFY(loaded.model->views == model.views);
        QVERIFY(loaded.model->trace == model.trace);
        QVERIFY(loaded.model->options.seed == model.options.seed);
        QVERIFY(loaded.model->getLambda() == model.getLambda());
        QCOMPARE(readVectors(temporaryDirectory.getPath("m"), with(&ReadOptions::top, 1)).model->codes->getRowCount(),
                 1U);

        const std::string hash = computeFileHash(temporaryDirectory.getPath("m"));
        temporaryDirectory.write("m/words.txt", "a\n");
        QVERIFY(computeFileHash(temporaryDirectory.getPath("m")) != hash);
        VERIFY_CONTAINS(captureError([&] { readModel(temporaryDirectory.getPath("m")); }),
                        "words.txt has 1 word, but codes.npz has 3 rows");
    }

    void replacesOnlyModels() {
        const TemporaryDirectory temporaryDirectory;
        writeModel(temporaryDirectory.getPath("m"), makeSmallModel(), {});
        temporaryDirectory.write("m/notes.txt", "mine");
        writeModel(temporaryDirectory.getPath("m"), makeSmallModel(), {});
        QCOMPARE(readFileContents(temporaryDirectory.getPath("m/notes.txt")), "mine");
        QCOMPARE(getEntries(temporaryDirectory.getPath()), 1);
        for (const auto& other : {temporaryDirectory.getPath(), temporaryDirectory.getPath("m/notes.txt")})
            VERIFY_CONTAINS(captureError([&] { writeModel(other, makeSmallModel(), {}); }), "is not replaced");
    }
};

SPARSELENS_TEST(WritingTest)
#include "writing_test.moc"
