#include "core/figure/table_formats.h"
#include "tests/app/program.h"
#include "tests/core/eval/planted_kinds.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

using namespace sparselens;
using namespace sparselens::test;

class PresentationOutputTest : public QObject {
    Q_OBJECT
    const PlantedKinds files_;
    const std::string unsafeName_ = "x\x01\x1b\x7f\u009b\ufffe\uffffy";
    const std::string terminalName_ = unsafeName_ + "\u202ez\u202c";

    /// The offset of the first control character other than a line feed, or of a noncharacter. -1 if there is none.
    static qsizetype findUnsafeCharacter(const QString& text) {
        return text.indexOf(QRegularExpression(R"([\x00-\x09\x0b-\x1f\x7f-\x9f\x{fffe}\x{ffff}])"));
    }

    static QString readText(const std::filesystem::path& path) {
        return QString::fromStdString(readFileContents(path));
    }

    static QString getXmlError(const QString& text) {
        QXmlStreamReader reader(text);
        while (!reader.atEnd())
            reader.readNext();
        return reader.hasError() ? reader.errorString() : QString();
    }

    /// A study with two heatmaps and a table. `title` is a TOML string.
    [[nodiscard]] std::string writeStudyFile(const std::string& title) const {
        return files_.temporaryDirectory.write("study.toml", fmt::format(R"(title = {0}
description = {0}
[inputs]
text = "text.txt"
image = "image.txt"
[[step]]
id = "brain"
name = {0}
kind = "brain"
inputs = ["text", "image"]
files = ["p1.txt", "p2.txt"]
permutations = 20
resamples = 20
[[figure]]
id = "first"
from = "brain"
which = "second-level"
caption = {0}
[[figure]]
id = "second"
from = "brain"
which = "second-level"
width = 170
[[table]]
id = "scores"
from = "brain"
)",
                                                                         title));
    }

private slots:
    void sanitizesLatticeFiles_data() {
        QTest::addColumn<QString>("extension");
        QTest::addColumn<bool>("isXml");
        for (const char* extension : {"tex", "dot"})
            QTest::newRow(extension) << extension << false;
        for (const char* extension : {"graphml", "cex", "svg"})
            QTest::newRow(extension) << extension << true;
    }

    void sanitizesLatticeFiles() {
        QFETCH(const QString, extension);
        QFETCH(const bool, isXml);
        const auto output = files_.temporaryDirectory.getPath("lattice." + extension.toStdString());
        const ProgramRun run = runProgram(
            {"lattice", "--table", fmt::format("B\n\n2\n2\n\n{0}\no\n{0}\na\nX.\n.X\n", unsafeName_), "-o", output});
        QVERIFY2(run.status == 0, qPrintable(run.errors));
        const QString text = readText(output);
        VERIFY_CONTAINS(text, extension == "tex" ? "x{?}{?}{?}{?}{?}{?}y" : "x\ufffd\ufffd\ufffd\ufffd\ufffd\ufffdy");
        QCOMPARE(findUnsafeCharacter(text), -1);
        if (isXml)
            QCOMPARE(getXmlError(text), QString());
    }

    void sanitizesTables() {
        const std::string name = unsafeName_ + "\xff\r\tend";
        const ResultTable table{"id", name, name, {{name}}, {{name}}};
        for (const auto format : {formatLatex, formatMarkdown, formatHtml, formatPlainText}) {
            const std::string bytes = format(table);
            QVERIFY(!bytes.contains('\xff'));
            const QString text = QString::fromStdString(bytes);
            QCOMPARE(text.count(QRegularExpression("y[^y\n]*end\\b")), 4);
            QCOMPARE(findUnsafeCharacter(text), -1);
        }
        QCOMPARE(getXmlError(QString::fromStdString(formatHtml(table))), QString());
    }

    void sanitizesTerminalOutputAndEscapesJson() {
        const std::string vectors = files_.temporaryDirectory.write("unsafe.txt", "a 1 2\n" + terminalName_ + " 2 1\n");
        const ProgramRun text = runProgram({"top", vectors});
        const ProgramRun json = runProgram({"top", vectors, "--json"});
        const ProgramRun failure = runProgram({"top", files_.temporaryDirectory.getPath(terminalName_)});
        for (const QString& output : {text.output, json.output, failure.errors}) {
            QCOMPARE(findUnsafeCharacter(output), -1);
            QVERIFY(!output.contains(QChar(0x202e)));
        }
        VERIFY_CONTAINS(text.output, "y\ufffdz\ufffd");
        VERIFY_CONTAINS(failure.errors, "y\ufffdz\ufffd");
        QVERIFY(json.parseJson().dump().contains(nlohmann::json(terminalName_).dump()));
    }

    void sanitizesTheReportAndKeepsIdsUnique() {
        const auto directory = files_.temporaryDirectory.getPath("unsafe-study");
        const ProgramRun run = runProgram({"run", writeStudyFile(R"("x\u0001\u007f\u009b\ufffey")"), "-o", directory});
        QVERIFY2(run.status == 0, qPrintable(run.errors));
        const QString html = readText(directory / "report.html");
        QCOMPARE(findUnsafeCharacter(html), -1);
        VERIFY_CONTAINS(html, "<h1>x\ufffd\ufffd\ufffd\ufffdy</h1>");
        for (const QString id : {"figure1-gradient1", "figure2-gradient1"}) {
            QCOMPARE(html.count(" id=\"" + id + '"'), 1);
            VERIFY_CONTAINS(html, "url(#" + id + ')');
        }
    }

    void writesIdenticalFiguresInSeparateProcesses_data() {
        QTest::addColumn<QStringList>("arguments");
        const QString text = files_.text.c_str();
        const QString large =
            files_.temporaryDirectory.write("large.txt", PlantedKinds::makeVectorsText(5, 10, 210)).c_str();
        QTest::newRow("bars") << QStringList{"top", text, "--dimension", "1", "--dimension", "2"};
        QTest::newRow("scatter") << QStringList{"show", "map", text};
        QTest::newRow("heatmap") << QStringList{"show", "heatmap", text, "w1", "w2", "w3"};
        QTest::newRow("dendrogram") << QStringList{"rdms", text,      files_.image.c_str(), "--count",
                                                   "12",   "--order", "clustering"};
        QTest::newRow("raster heatmap") << QStringList{"rdms", large, "--count", "210"};
        QTest::newRow("lattice") << QStringList{"lattice", "--table", "B\n\n2\n2\n\nx\ny\na\nb\nX.\n.X\n"};
    }

    void writesIdenticalFiguresInSeparateProcesses() {
        QFETCH(const QStringList, arguments);
        for (const std::string extension : {"svg", "pdf", "png"}) {
            std::array<std::string, 2> contents;
            for (std::string& bytes : contents) {
                const auto output = files_.temporaryDirectory.getPath("figure." + extension);
                std::vector<std::string> command;
                std::ranges::transform(arguments, std::back_inserter(command), &QString::toStdString);
                command.insert(command.end(), {"-o", output.string()});
                const ProgramRun run = runProgram(command);
                QVERIFY2(run.status == 0, qPrintable(run.errors));
                bytes = readFileContents(output);
                std::filesystem::remove(output);
            }
            QVERIFY(!contents[0].empty());
            QVERIFY(!contents[0].contains("/CreationDate"));
            QVERIFY2(contents[0] == contents[1], extension.c_str());
        }
    }

    void writesIdenticalReportsApartFromTimings() {
        std::vector<QString> reports;
        for (const char* name : {"first-run", "second-run"}) {
            const ProgramRun run =
                runProgram({"run", writeStudyFile("'Study'"), "-o", files_.temporaryDirectory.getPath(name)});
            QVERIFY2(run.status == 0, qPrintable(run.errors));
            const QString html = readText(files_.temporaryDirectory.getPath(name) / "report.html");
            const qsizetype stepsOffset = html.indexOf("<h2>Steps</h2>");
            QVERIFY(stepsOffset > 0);
            // Seconds are the last column of the table of steps.
            reports.push_back(html.first(stepsOffset) +
                              html.sliced(stepsOffset).remove(QRegularExpression(R"(\d+\.\d\d</td></tr>)")));
        }
        QCOMPARE(reports[0], reports[1]);
    }
};

SPARSELENS_TEST(PresentationOutputTest)
#include "presentation_output_test.moc"
