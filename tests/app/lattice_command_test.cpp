#include "tests/app/program.h"

#include <QXmlStreamReader>

using namespace sparselens::test;

class LatticeCommandTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory_;
    const std::string table_ =
        temporaryDirectory_.write("table.csv", ",a\\&b,\"<\"\"c>\",d\nx_1,X,X,\n=y,X,,X\nz,,,X\n");

    QString readOutput(const std::string& name) {
        const ProgramRun run =
            runProgram({"lattice", table_, "--implications", "--stability", "-o", temporaryDirectory_.getPath(name)});
        return run.status == 0 ? QString::fromStdString(readFileContents(temporaryDirectory_.getPath(name)))
                               : run.errors;
    }

private slots:
    void counts() {
        const auto all = runProgram({"lattice", table_, "--json"}).parseJson();
        QVERIFY(all["concepts"] == 6);
        QVERIFY(all["edges"] == 7);
        const auto some = runProgram({"lattice", table_, "--count-only", "--min-support", "2", "--json"}).parseJson();
        QVERIFY(some["concepts"] == 3);
        QVERIFY(!some.contains("edges"));
    }

    void namesStayTextInEveryFormat() {
        VERIFY_CONTAINS(readOutput("out.tex"), "{a\\textbackslash{}\\&b}");
        VERIFY_CONTAINS(readOutput("out.dot"), R"([<\"c>]\nx_1)");
        VERIFY_CONTAINS(readOutput("out.svg"), ">x_1</text>");
        VERIFY_CONTAINS(readOutput("out.pdf"), "%PDF");
        QXmlStreamReader graph(readOutput("out.graphml"));
        QStringList texts;
        while (!graph.atEnd())
            texts << (graph.readNext() == QXmlStreamReader::Characters ? graph.text() : graph.name()).toString();
        QVERIFY(!graph.hasError());
        QVERIFY(texts.contains("<\"c>"));
        QCOMPARE(texts.count("edge"), 2 * 7);

        const auto json = nlohmann::json::parse(readOutput("out.json").toStdString());
        QVERIFY(json["concepts"][1]["intent"] == nlohmann::json::array({0}));
        QVERIFY(json["concepts"][1]["extent"] == nlohmann::json::array({0, 1}));
        QVERIFY(json["implications"][0]["premise"] == nlohmann::json::array({1}));
        for (const char* name : {"out.cxt", "out.cex", "out.csv", "out.dat"}) {
            readOutput(name);
            QVERIFY2(runProgram({"lattice", temporaryDirectory_.getPath(name), "--json"}).parseJson()["edges"] == 7,
                     name);
        }
    }

    void refusesBadOutputs() {
        VERIFY_CONTAINS(readOutput("out.doc"), "must end in");
        VERIFY_CONTAINS(readOutput("table.csv"), "would replace the input");
    }
};

SPARSELENS_TEST(LatticeCommandTest)
#include "lattice_command_test.moc"
