#include "core/base/random.h"
#include "tests/core/io/reading.h"

#include <fmt/format.h>

#include <charconv>

using namespace sparselens;
using namespace sparselens::test;
using namespace std::string_view_literals;

class TextVectorsTest : public QObject {
    Q_OBJECT

    static void addCases(std::initializer_list<std::pair<std::string_view, const char*>> cases) {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        for (const auto& [text, expected] : cases) {
            const QByteArray bytes(text.data(), qsizetype(text.size()));
            QTest::newRow(bytes.toPercentEncoding(" ,;\"")) << bytes << expected;
        }
    }

private slots:
    void reads_data() {
        const char* clean = "a=1.5,2|b=3,-4";
        addCases({
            {"a 1.5 2\nb 3 -4\n", clean},
            {"2 2\na 1.5 2\nb 3 -4\n", clean},
            {"0,1,word\n1.5,2,a\n3,-4,b\n", clean},
            {",0,1,word\n0,1.5,2,a\n1,3,-4,b\n", clean},
            {"\xef\xbb\xbf"
             "2 2 \r\n\r\na 1.5 2 \r\n\r\n b  3\t-4",
             clean},
            {"a 1.5 2\rb 3 -4\r", clean},
            {"2 2\na\t1.5\t2\nb\t3\t-4\n", clean},
            {"a\t1.5 2\nb\t3 -4\n", clean},
            {"a +15e-1 2.\nb 3.0E0 \u22124\n", clean},
            {"a 1,5 2\nb 3 -4\n", clean},
            {"\"V1\" \"V2\"\n\"a\" 1.5 2\n\"b\" 3 -4\n", clean},
            {"a,1.5,2\nb,3,-4\n", clean},
            {"a, 1.5, 2\nb, 3, -4\n", clean},
            {"word,0,1\na,1.5,2\nb,3,-4\n", clean},
            {"\"\",\"word\",\"V1\",\"V2\"\n\"1\",\"a\",1.5,2\n\"2\",\"b\",3,-4\n", clean},
            {"x,y,word\n1.5,2,a\n3,-4,b\n", clean},
            {"Vectors of 2024;;\n;;\nWort;\"x\ny\";z\n\"a\";1,5;2\nb;3;-4\n;;\n", clean},
            {"sep=,\nword,x,y,\na,\"1,5\",\"2\",\nb,3,-4,\n", clean},
            {"\xff\xfe"
             "a\0\t\0001\0\t\0002\0\n\0"sv,
             "a=1,2"},
            {"a 1 2\n. . . 3 4\n", "a=1,2|. . .=3,4"},
            {". . . 3 4\na 1 2\n", ". . .=3,4|a=1,2"},
            {"route 66\t1\t2\nroute 67\t3\t4\n", "route 66=1,2|route 67=3,4"},
            {"\u0085 1 2\na\u00a0b 3 4\n\u2009 5 6\n", "\u0085=1,2|a\u00a0b=3,4|\u2009=5,6"},
            {"1990 0.5 0.25\n1991 1 2\n", "1990=0.5,0.25|1991=1,2"},
            {"1990 1\n1991 2\n", "1990=1|1991=2"},
            {"2 1\na 1\nb 2\n", "a=1|b=2"},
            {"# 1 2\nnan 3 4\nnull 5 6\n\" 7 8\n, 9 0\n", "#=1,2|nan=3,4|null=5,6|\"=7,8|,=9,0"},
            {"a,1,2,3\nb,0.5,1,2\n", "a=1,2,3|b=0.5,1,2"},
            {"\"a,\"\"b\",1,2\n'=c,3,4\n", "a,\"b=1,2|=c=3,4"},
            {"a 0 0\nb 1 2\n", "a=0,0|b=1,2"},
            {"0.5 1\n-2 3\n", "1=0.5,1|2=-2,3"},
        });
    }
    void reads() {
        QFETCH(QByteArray, text);
        QTEST(formatVectors(*readBytes(text.toStdString()).vectors), "expected");
    }

    void refuses_data() {
        addCases({
            {"", "it is empty"},
            {"cat\ndog\n", "a list of words"},
            {"a 1 2\nb 3", "line 2 (\"b\"): the file ends inside this row"},
            {"3 2\na 1 2\nb 3 4.5", "line 3 (\"b\"): the file ends inside this row"},
            {"a 1 2\nb 3 4 5\nc 6 7\n", "line 2 (\"b\"): it has 3 values, but the other rows have 2"},
            {"a 1\nb 3 4\nc 6 7\n", "line 1 (\"a\"): it has 1 value"},
            {"2 3\na 1 2\nb 3 4\n", "line 2 (\"a\"): it has 2 values, but the header promises 3"},
            {"a 1 2\n\nb nan 4\n", "line 3 (\"b\"): value 1 is nan"},
            {"a inf -inf\nb 1 4\n", "line 1 (\"a\"): value 1 is inf"},
            {"a 1 1e39\n", "too large for 32 bits"},
            {"a 1 x\nb 3 4\n", "line 1 (\"a\"): value 2 is \"x\", not a number"},
            {"a,1,2\nb,,4\nc,5,6\n", "line 2 (\"b\"): value 1 is empty"},
            {"a,1,NA\nb,2,NA\n", "value 2 is \"NA\""},
            {"a;1.5;2.5\nb;1,234;2\n", "another decimal mark"},
            {"a 0.1, 0.2, 0.3\nb 0.4, 0.5, 0.6\n", "different delimiters"},
            {"1000000000000 300\na ", "1,000,000,000,000 rows"},
            {"<!DOCTYPE html>\n<p>1 2\n", "a web page"},
            {"\x80\x04\x95 1 2", "pickle"},
        });
    }
    void refuses() {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(captureRefusal(text.toStdString()), expected);
    }

    void warns_data() {
        addCases({
            {"5 2\na 1 2\nb 3 4\n", "promises 5 rows, but the file has 2 rows"},
            {"1 2\na 1 2\nb 3 4\n", "promises 1 row, but the file has 2 rows"},
            {"a 1 2\nb 3 4\na 5 6\n", "line 3: \"a\" repeats line 1"},
            {"a,1,2\nb,3,4\nTotal,4,6\n", "the totals of the others"},
            {"Some title\na,1,2\nb,3,4\n", "line 1: skipped as a title"},
            {"word,frequency,x\na,1.0,2\nb,3.0,4\n", "column 2 (\"frequency\"): read as a dimension"},
        });
    }
    void warns() {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        const LoadedVectors loaded = readBytes(text.toStdString());
        QCOMPARE(formatVectors(*loaded.vectors), "a=1,2|b=3,4");
        VERIFY_CONTAINS(collectWarnings(loaded), expected);
    }

    void explainsTablesOfAnotherShape() {
        const char* wordsInColumns = ",a,b\n0,1.5,2\n1,3,4\n";
        VERIFY_CONTAINS(collectWarnings(readBytes(wordsInColumns)), "--transpose yes");
        QCOMPARE(formatVectors(*readBytes(wordsInColumns, with(&ReadOptions::transpose, true)).vectors),
                 "a=1.5,3|b=2,4");
        VERIFY_CONTAINS(captureRefusal("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 0.5\n"),
                        "Matrix Market");
    }

    void followsCorrections() {
        const auto read = [](std::string_view text, const ReadOptions& options) {
            return formatVectors(*readBytes(text, options).vectors);
        };
        QCOMPARE(read("0.5 1 2\n1.5 3 4\n", with(&ReadOptions::wordColumn, true)), "0.5=1,2|1.5=3,4");
        QCOMPARE(read("7 1 2\n8 3 4\n", with(&ReadOptions::wordColumn, false)), "1=7,1,2|2=8,3,4");
        QCOMPARE(read("x,10,20\na,1,2\n", with(&ReadOptions::header, true)), "a=1,2");
        QCOMPARE(read("9 9 9 9\na 1 2\n", with(&ReadOptions::skipLines, 1)), "a=1,2");
        QCOMPARE(read("a 1\na 2\n", with(&ReadOptions::repeats, Repeats::KeepAll)), "a=1|a=2");
        QCOMPARE(read("word,id,x\na,k,1\n", with(&ReadOptions::labelColumn, "id")), "k=1");
    }

    void filtersWhileStreaming() {
        const TemporaryDirectory temporaryDirectory;
        QCOMPARE(formatVectors(*readBytes("a 1\nb 2\nc broken\n", with(&ReadOptions::top, 2)).vectors), "a=1|b=2");
        const auto options = with(&ReadOptions::words, temporaryDirectory.write("list", "Cat\nDog\n. . .\nowl\n"));
        const LoadedVectors loaded = readBytes("dog 1\ncat 2\nbee 3\nCat 4\n. . . 5\n", options);
        QCOMPARE(formatVectors(*loaded.vectors), "dog=1|Cat=4|. . .=5");
        VERIFY_CONTAINS(collectWarnings(loaded), "\"owl\"");
        VERIFY_CONTAINS(captureRefusal("bee 1\n", options), "none of the words");
    }

    void neverShiftsLabels() {
        const TemporaryDirectory temporaryDirectory;
        const auto labelled = [&](std::string_view labels) {
            return with(&ReadOptions::labels, temporaryDirectory.write("labels", labels));
        };
        const std::string matrix = "1\t2\n3\t4\n";
        for (const char* labels :
             {"word\nb\n", "word\r\n\r\nb", "name\tgroup\nword\tx\nb\ty\n", "n,word\n0,word\n1,b\n", "word 20\nb 10\n",
              R"({"b": 1, "word": 0})", R"(["word", "b"])"})
            QCOMPARE(formatVectors(*readBytes(matrix, labelled(labels)).vectors), "word=1,2|b=3,4");
        VERIFY_CONTAINS(captureRefusal(matrix, labelled("word\na\nb\n")), "3 labels");
        VERIFY_CONTAINS(captureRefusal(matrix, labelled("word\tgroup\na\tx\n")), "has 2 rows");
        VERIFY_CONTAINS(captureRefusal(matrix, with(&ReadOptions::top, 1, labelled("a\nb\nc\n"))), "3 labels");
        QCOMPARE(formatVectors(
                     *readBytes(matrix, with(&ReadOptions::labelColumn, "word", labelled("word\na\nb\n"))).vectors),
                 "a=1,2|b=3,4");
    }

    void agreesWithTheStandardParserAcrossBlocks() {
        Random random(1);
        std::string text;
        std::vector<float> expected;
        constexpr std::size_t rows = 4000;
        for (std::size_t row = 0; row < rows; ++row) {
            text += fmt::format("w{}", row);
            for (int column = 0; column < 30; ++column) {
                const double value = (random.drawUniform() - 0.5) * 24;
                const auto digits = random.drawBelow(19);
                const std::string number =
                    column % 9 == 8 ? fmt::format("{:.{}e}", value, digits) : fmt::format("{:.{}f}", value, digits);
                std::from_chars(number.data(), number.data() + number.size(), expected.emplace_back());
                text += ' ' + number;
            }
            text += '\n';
        }
        QVERIFY(std::ranges::equal(readBytes(text).vectors->getDense()->getValues(), expected));
        VERIFY_CONTAINS(captureRefusal(text + "last 1\n"), "line 4001");
    }

    void stopsOnRequest() {
        const TemporaryDirectory temporaryDirectory;
        std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 readVectors(temporaryDirectory.write("v", "a 1 2\n"), {}, {source.get_token(), {}}));
    }
};

SPARSELENS_TEST(TextVectorsTest)
#include "text_vectors_test.moc"
