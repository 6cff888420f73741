#include "core/io/contexts/read_context.h"
#include "core/io/contexts/write_context.h"
#include "tests/support/test.h"

using namespace sparselens;

namespace {

LoadedContext readContextText(const QString& name, const QByteArray& text, const ContextOptions& options = {}) {
    const test::TemporaryDirectory temporaryDirectory;
    return readContext(temporaryDirectory.write(name.toStdString(), text.toStdString()), options);
}

void addFileColumns() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("expected");
}

void addFile(const char* title, const char* name, const char* text, const char* expected) {
    QTest::newRow(title) << name << QByteArray(text) << expected;
}

} // namespace

class ContextFilesTest : public QObject {
    Q_OBJECT
private slots:
    void reads_data() {
        addFileColumns();
        const char* pets = "name,fur,barks\ncat,X,\ndog,X,X\n";
        const char* numbered = "name,1,2,3\n1,X,,X\n2,,X,X\n";
        addFile("Burmeister", "a.cxt", "B\n\n2\n2\n\ncat\ndog\nfur\nbarks\nX.\nXX\n", pets);
        addFile("named, from Windows", "a.txt",
                "\xef\xbb\xbf"
                "B\r\nPets\r\n2\r\n2\r\n\r\n cat\r\ndog \r\nfur\r\nbarks\r\nx.\r\nX X",
                pets);
        addFile("named by a number", "a.cxt", "B\n2024\n2\n2\n\ncat\ndog\nfur\nbarks\nX.\nXX\n\n", pets);
        addFile("numbers for names", "a.ctx", "B\n2\n3\n1\n2\n1\n2\n3\nX.X\n.XX\n", numbered);
        addFile("table", "a.csv", ",fur,barks\ncat,X,\ndog,X,X\n", pets);
        addFile("titled sheet", "a.csv", "Pets;;\n\nTier;fur;barks\ncat;1;0\ndog;WAHR;x\n", pets);
        addFile("fenced", "a.csv", "```csv\n,fur,barks\ncat,X,\ndog,X,X\n```\n", pets);
        addFile("from R", "a.txt", "fur\tbarks\ncat\tTRUE\tFALSE\ndog\tTRUE\tTRUE\n", pets);
        addFile("empty first column", "a.csv", ",,fur,barks\n,cat,X,\n,dog,X,X\n", pets);
        addFile("one attribute", "a.csv", "pet,barks\ncat,\ndog,X\n", "name,barks\ncat,\ndog,X\n");
        addFile("no names", "a.csv", "a,b\n1,0\n1,1\n", "name,a,b\n1,X,\n2,X,X\n");
        addFile("bare matrix", "a.dat", "1 0 1\n0 1 1\n", numbered);
        addFile("pairs", "a.csv", "cat,fur\ndog,barks\ndog,fur\ndog,fur\n", pets);
        addFile("headed pairs", "a.tsv", "animal\tfeature\ncat\tfur\ndog\tfur\ndog\tbarks\n", pets);
        addFile("FIMI", "a.dat", "3 1 1 \n2 3\n\n", numbered);
        addFile("large numbers", "a", "4000000000 7\n7\n", "name,7,4000000000\n1,X,X\n2,X,\n");
    }

    void reads() {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        const LoadedContext loaded = readContextText(name, text);
        QCOMPARE(QString::fromStdString(formatCrossTableCsv(loaded.context)).remove('\r'), expected);
        QVERIFY(loaded.warnings.empty());
    }

    void refuses_data() {
        addFileColumns();
        addFile("empty", "a.cxt", "\n", "it is empty");
        addFile("no B", "a.cxt", "C\n\n1\n1\n", "line 1: a Burmeister context starts");
        addFile("no count", "a.cxt", "B\n\n1\nmany\n", "line 4: this should be the number of attributes");
        addFile("short row", "a.cxt", "B\n\n1\n2\n\ng\na\nb\nX\n", "line 9: the row of \"g\" has 1 cell for 2");
        addFile("bad cell", "a.cxt", "B\n\n1\n2\n\ng\na\nb\nX?\n", "line 9: the row of \"g\" should have only X");
        addFile("cut short", "a.cxt", "B\n\n2\n1\n\ng\nh\na\nX\n", "line 9: the file ends here");
        addFile("too long", "a.cxt", "B\n\n1\n1\n\ng\na\nX\nX\n", "line 9: the file goes on");
        addFile("huge header", "a.cxt", "B\n\n1000000000000\n9\n", "line 4: the file ends here");
        addFile("FIMI word", "a.dat", "1 2\n3 -4\n", "line 2: \"-4\" is no attribute number");
        addFile("many-valued", "a.csv", ",a,b\ng,X,\nh,0.5,X\n", "line 3: the cell under \"a\" is \"0.5\"");
        addFile("long row", "a.csv", ",a,b\ng,X,\nh,X,X,X\n", "line 3: this row has 3 cells for 2");
        addFile("triple", "a.csv", "g,a\ng,b\nh,a,b\n", "line 3: a pair is an object and an attribute");
        addFile("bad XML", "a.cex", "<?xml version='1.0'?>\n<ConceptualSystem>\n</Other>",
                "line 3: the XML is malformed");
        addFile(
            "unknown attribute", "a.cex",
            "<ConceptualSystem><Contexts><Context><Objects><Object><Intent>\n<HasAttribute AttributeIdentifier='7'/>"
            "</Intent></Object></Objects></Context></Contexts></ConceptualSystem>",
            "line 2: no attribute has the identifier \"7\"");
    }

    void refuses() {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(test::captureError([&] { readContextText(name, text); }), expected);
    }

    void doubtfulHeadingsNeedAChoice() {
        const QByteArray text = "Tier,Eigenheit\ncat,fur\ndog,fur\n";
        VERIFY_CONTAINS(test::captureError([&] { readContextText("a.csv", text); }), "header yes or no");
        QCOMPARE(readContextText("a.csv", text, {.header = true}).context.objects.size(), 2U);
        QCOMPARE(readContextText("a.csv", text, {.header = false}).context.objects.size(), 3U);
    }

    void writtenFilesReadBack() {
        const FormalContext context{{"=1+1", "a \"b\", c", "<ü&>"}, {"X", "1", "+round"}, {{0, 2, 2, 4}, {0, 2, 1, 2}}};
        QVERIFY(readContextText("a.cxt", formatBurmeister(context).c_str()).context == context);
        QVERIFY(readContextText("a.csv", formatCrossTableCsv(context).c_str()).context == context);
        QVERIFY(readContextText("a.cex", formatConExp(context).c_str()).context == context);
        QVERIFY(readContextText("a.dat", formatFimi(context).c_str()).context.rows == context.rows);
    }
};

SPARSELENS_TEST(ContextFilesTest)
#include "context_files_test.moc"
