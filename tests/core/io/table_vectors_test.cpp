#include "core/base/random.h"
#include "core/io/tables/csv_writer.h"
#include "tests/core/io/reading.h"

#include <fmt/format.h>

using namespace sparselens;
using namespace sparselens::test;

/// Tables of vectors in delimited text and JSON.
class TableVectorsTest : public QObject {
    Q_OBJECT

    static void addCases(std::initializer_list<std::array<const char*, 3>> cases) {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("vectors");
        QTest::addColumn<QString>("metadata");
        for (const auto& [text, vectors, metadata] : cases)
            QTest::newRow(QByteArray(text).toPercentEncoding(" ,;\"{}[]:")) << QByteArray(text) << vectors << metadata;
    }

private slots:
    void assignsRoles_data() {
        const char* clean = "a=1.5,2|b=3,-4";
        const char* numbered = "1=1.5,2|2=3,-4";
        addCases({
            {",word,0,1\n0,a,1.5,2\n1,b,3,-4\n", clean, ""},
            {",word,0,1\n5,a,1.5,2\n9,b,3,-4\n", clean, "index:number=5,9"},
            {"emb_0,emb_1,n,text,id\n1.5,2,7,a,007\n3,-4,,b,x\n", clean, "n:number=7,|id:text=007,x"},
            {"id,review,when,x,y\nr1,a,2020-01-02,1.5,2\nr2,b,2021-03-04 10:00,3,-4\n", clean,
             "id:text=r1,r2|when:date=2020-01-02,2021-03-04 10:00"},
            {"word,frequency,x,y\na,100,1.5,2\nb,7,3,-4\n", clean, "frequency:number=100,7"},
            {"text,embedding\na,\"[1.5, 2]\"\nb,\"[3, -4]\"\n", clean, ""},
            {"text\tembedding\na\t[1.5, 2]\nb\t[3, -4]\n", clean, ""},
            {"text,embedding\na,\"[ 1.5\n  2. ]\"\nb,[ 3. -4.]\n", clean, ""},
            {"text,v\na,\"array([1.5, 2.], dtype=float32)\"\nb,\"tensor([ 3., -4.])\"\n", clean, ""},
            {"text,v\na,\"[np.float32(1.5), np.float32(2.0)]\"\nb,\"{3,-4}\"\n", clean, ""},
            {"text,box,embedding\na,\"[0, 1]\",\"[1.5, 2]\"\nb,\"[1, 1]\",\"[3, -4]\"\n", clean,
             "box:text=[0, 1],[1, 1]"},
            {"text,0,1\n\"x y\n\nz\",1.5,2\n\"x y\n\nz\",3,-4\n", "x y\n\nz=1.5,2|x y\n\nz=3,-4", ""},
            {"text\t0\t1\n\"x\ny\"\t1.5\t2\nb\t3\t-4\n", "x\ny=1.5,2|b=3,-4", ""},
            {"a 1.5,2.0\nb 3.0,-4.0\n", clean, ""},
            {R"({"a": [1.5, 2], "b": [3, -4]})", clean, ""},
            {R"([{"text": "a", "v": [1.5, 2], "m": {"n": 1}}, {"text": "b", "v": [3, -4], "m": {"n": NaN}}])", clean,
             "m.n:number=1,"},
            {"{\"word\":\"a\",\"x\":1.5,\"y\":2}\r\n\n{\"y\":-4,\"x\":3,\"word\":\"b\"}", clean, ""},
            {R"([["a", [1.5, 2]], ["b", [3, -4]]])", clean, ""},
            {R"([[1.5, 2], [3, -4]])", numbered, ""},
            {R"({"texts": ["a", "b"], "embeddings": {"float": [[1.5, 2], [3, -4]]}, "id": "x"})", clean, ""},
            {R"({"word": {"0": "a", "1": "b"}, "embedding": {"0": [1.5, 2], "1": [3, -4]}})", clean, ""},
            {R"({"a": {"embedding": [1.5, 2], "n": 1}, "b": {"embedding": [3, -4], "n": 2}})", clean, "n:number=1,2"},
            {R"({"columns": [0, 1], "index": ["a", "b"], "data": [[1.5, 2], [3, -4]]})", clean, ""},
            {R"({"object": "list", "data": [{"object": "embedding", "index": 1, "embedding": [3, -4]}, {"object": "embedding", "index": 0, "embedding": "AADAPwAAAEA="}], "model": "m"})",
             numbered, ""},
            {R"({"id": "r", "custom_id": "a", "response": {"body": {"data": [{"object": "embedding", "index": 0, "embedding": [1.5, 2]}]}}, "error": null}
{"id": "s", "custom_id": "b", "response": {"body": {"data": [{"object": "embedding", "index": 0, "embedding": [3, -4]}]}}, "error": null})",
             clean, ""},
        });
    }
    void assignsRoles() {
        QFETCH(QByteArray, text);
        const LoadedVectors loaded = readBytes(text.toStdString());
        QTEST(formatVectors(*loaded.vectors), "vectors");
        QTEST(formatMetadata(*loaded.vectors), "metadata");
    }

    void refusesWithTheCause_data() {
        addCases({
            {"question,answer,0,1\na,c,1.5,2\nb,d,3,4\n", R"("question", "answer"; choose with text_column)", ""},
            {"word,text_embedding,image_embedding\na,\"[1, 2]\",\"[3, 4]\"\n",
             "\"image_embedding\" (2 values); choose with vector_column", ""},
            {"word,t0,t1,i0,i1\na,1.5,2,3,4\n", R"("t0:t1", "i0:i1"; choose with vector_column)", ""},
            {"word,v\na,[0.1 0.2 0.3 ... 0.4 0.5 0.6]\n", "line 2 (\"a\"): its vector was shortened with \"...\"", ""},
            {"word,v\na,\"[1, 2]\"\nb,\"[3, 4]\"\nc,\"[5]\"\n",
             "line 4 (\"c\"): it has 1 value, but the other rows have 2", ""},
            {"word,v\n\"a\nb\",\"[1, 2]\"\nc,\n", "line 4 (\"c\"): it has no vector", ""},
            {"word,v\na,\"[1, 2, 3\"\n", "no closing bracket", ""},
            {"{\"word\":\"a\",\"v\":[1,2]}\n{\"word\":\"b\",\"v\":[3,4\n", "line 2: it is not valid JSON", ""},
            {"{\"a\": [1, 2],\n \"b\": [3 4]}", "not valid JSON: parse error at line 2", ""},
            {R"({"a": [1, 2], "b": [3, null]})", "record 2 (\"b\"): value 2 is nan", ""},
            {"3 7 1\n9 2 4\n5 5 6\n", "every field is an integer", ""},
        });
    }
    void refusesWithTheCause() {
        QFETCH(QByteArray, text);
        QFETCH(QString, vectors);
        VERIFY_CONTAINS(captureRefusal(text.toStdString()), vectors);
    }

    void followsColumnOptions() {
        const char* table = "question,answer,t0,t1,i0,i1\na,c,1,2,3,4.5\n";
        ReadOptions options = with(&ReadOptions::textColumn, "answer");
        for (const char* columns : {"i", "i0:i1", "5:6", "i0,i1"}) {
            options.vectorColumn = columns;
            const LoadedVectors loaded = readBytes(table, options);
            QCOMPARE(formatVectors(*loaded.vectors), "c=3,4.5");
            QCOMPARE(formatMetadata(*loaded.vectors), "question:text=a|t0:number=1|t1:number=2");
            QVERIFY(std::ranges::contains(loaded.detectedProperties, "labels in column \"answer\""));
        }
        VERIFY_CONTAINS(captureRefusal(table, with(&ReadOptions::textColumn, "reply")),
                        R"(no column "reply"; text_column can be "question", "answer")");
        QCOMPARE(formatVectors(*readBytes("word,x\na,\"1,234\"\nb,\"12,500.5\"\n",
                                          with(&ReadOptions::decimalMark, DecimalMark::Point))
                                    .vectors),
                 "a=1234|b=12500.5");
    }

    void keepsAKeyThatAppearsLate() {
        std::string text;
        for (int row = 0; row < 100; ++row)
            text += fmt::format(R"({{"word":"w{}","v":[1,2]{}}})", row, row == 90 ? R"(,"note":"late")" : "") + '\n';
        const MetadataColumn note = readBytes(text).vectors->getRowInfo()->getColumn("note", {});
        QCOMPARE(note.getRowCount(), 100U);
        QCOMPARE(note.getText(90), "late");
        QVERIFY(note.isMissing(99));
    }

    void readsRandomParagraphsAcrossBlocks() {
        Random random(3);
        std::string text = "text,note,embedding\n";
        Lexicon expected;
        for (int row = 0; row < 20'000; ++row) {
            std::string label = "t";
            for (std::size_t length = random.drawBelow(60); length > 0; --length)
                label += "ab 1,\"\n;\t"[random.drawBelow(9)];
            expected.append(label += 't');
            text += fmt::format("{0},{0},\"[{1}, 0.5]\"\n", quoteCsvField(label), row);
        }
        const EmbeddingPtr vectors = readBytes(text).vectors;
        QVERIFY(vectors->words() == expected);
        QCOMPARE(vectors->getRowInfo()->columns.at(0).getText(19'999), expected[19'999]);
        QCOMPARE((*vectors->getDense())(19'999, 0), 19'999.0F);
    }
};

SPARSELENS_TEST(TableVectorsTest)
#include "table_vectors_test.moc"
