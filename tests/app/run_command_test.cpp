#include "core/figure/report.h"
#include "core/steps/registry.h"
#include "core/study/run_study.h"
#include "core/study/write_study.h"
#include "tests/app/program.h"
#include "tests/core/project/sample_project.h"

using namespace sparselens;
using namespace sparselens::test;

class RunCommandTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory_;
    const std::string out_ = temporaryDirectory_.getPath("out");
    const QString grid_ = QString::fromStdString(readFileContents(getFixturePath("app/grid.toml")));
    const QString moreSteps_ = QString::fromStdString(readFileContents(getFixturePath("app/more_steps.toml")));

    ProgramRun run(const QString& study) {
        return runProgram({"run", temporaryDirectory_.write("study.toml", study.toStdString()), "-o", out_, "--json"});
    }
    QString getOutputPath(const std::string& name) {
        return QString::fromStdString(readFileContents(out_ + '/' + name));
    }
    Catalogue readCatalogue() { return openStudyProject(out_)->getCatalogue(); }

private slots:
    void init() {
        std::filesystem::remove_all(out_);
        const std::string vectors = makeRandomVectors(60, 8);
        temporaryDirectory_.write("one.txt", vectors);
        temporaryDirectory_.write("two.txt", makeRandomVectors(60, 5, 2));
        const QStringList lines = QString::fromStdString(vectors).split('\n');
        QString pairs;
        for (int i = 0; i < 20; ++i)
            pairs += QString("%1\t%2\t%3\n").arg(lines[i].section(' ', 0, 0), lines[i + 20].section(' ', 0, 0)).arg(i);
        temporaryDirectory_.write("pairs.tsv", pairs.toStdString());
    }

    void buildsFiguresTablesAndAReport() {
        const Json commandOutput = run(grid_).parseJson();
        QVERIFY(commandOutput["steps"] == 7);
        QVERIFY(commandOutput["computed"] == 7);
        QVERIFY(commandOutput["files"] ==
                Json({"bars.pdf", "bars.svg", "bars-data.csv", "rho.csv", "rho.tex", "report.html"}));
        VERIFY_CONTAINS(getOutputPath("bars.svg"), "width=\"120mm\"");
        VERIFY_CONTAINS(getOutputPath("rho.csv"), "Model,Ratings,");
        const QString html = getOutputPath("report.html");
        for (const char* part : {"A &lt;b&gt;study", "<td>&lt;i&gt;one at 6</td>", "<svg", "lambda = 0.05",
                                 "Someone &amp; Other", "Murphy"})
            VERIFY_CONTAINS(html, part);
        VERIFY_CONTAINS(html,
                        QString::fromStdString("<td>one.txt</td><td>" + readCatalogue().begin()->second.files[0].hash));
        QVERIFY(!html.contains("<i>"));
        QVERIFY(!html.contains("src="));
        QVERIFY(!html.contains(temporaryDirectory_.getPath().c_str()));
    }

    void computesOnlyWhatChanged() {
        run(grid_);
        const ItemId first = readCatalogue().begin()->first;
        openStudyProject(out_)->setLabel(first, 0, "mine");
        QVERIFY(run(QString(grid_).replace("<i>one", "first")).parseJson()["computed"] == 0);
        VERIFY_CONTAINS(getOutputPath("rho.csv"), "first at 4");
        QVERIFY(run(QString(grid_).replace("[4, 6]", "[4, 5]")).parseJson()["computed"] == 3);
        temporaryDirectory_.write("two.txt", makeRandomVectors(60, 5, 3));
        QVERIFY(run(QString(grid_).replace("[4, 6]", "[4, 5]")).parseJson()["computed"] == 4);
        QCOMPARE(readCatalogue().size(), 7);
        QCOMPARE(readCatalogue().at(first).labels.at(0), "mine");
    }

    void resumesAfterBeingKilled() {
        temporaryDirectory_.write("large.txt", makeRandomVectors(3000, 40));
        const QString slow = "[[step]]\nid='large'\nkind='load'\npath='large.txt'\n[[step]]\nid='slow'\nkind='fit'\n"
                             "inputs='large'\ndimensions=900\nlambda=0.01\ntolerance=1e-14\nmax_iterations=%1\n";
        std::filesystem::create_directory(out_);
        openStudyProject(out_);
        QProcess process;
        startProgram(
            process,
            {"run", temporaryDirectory_.write("slow.toml", (grid_ + slow.arg(1'000'000)).toStdString()), "-o", out_});
        QTRY_VERIFY_WITH_TIMEOUT(readCatalogue().size() == 9, 60'000);
        process.kill();
        process.waitForFinished();
        QVERIFY(run(grid_ + slow.arg(1)).parseJson()["computed"] == 1);
        QCOMPARE(readCatalogue().size(), 9);
    }

    void listsEveryErrorBeforeRunning() {
        QString study = grid_;
        study.replace("one.txt", "none.txt").replace("lambda", "lamda").replace("[4, 6]", "[4, 6.5]");
        study.replace("\"fits\"]", "\"fit\"]").replace("120", "5").replace("id = \"rho\"", "id = \"../rho\"");
        const ProgramRun result = run(study + "which = 'rsa'\n");
        QCOMPARE(result.status, 1);
        for (const char* part :
             {"7 errors", "line 6: path names a file that does not exist",
              "line 14: dimensions must be a whole number from 0, not 6.5",
              "line 15: \"lamda\" is no setting here; did you mean \"lambda\"?",
              "line 19: nothing above is called \"fit\"; did you mean \"fits\"?", "line 25: width must be from 30",
              "line 27: the id names files", "line 29: a similarity step has no table \"rsa\""})
            VERIFY_CONTAINS(result.errors, part);
        QVERIFY(!std::filesystem::exists(out_));
        VERIFY_CONTAINS(run(QString(grid_).replace("0.05", "0,05")).errors, "line 15: this is not TOML");
        VERIFY_CONTAINS(run(QString(grid_).replace("0.05", "-1")).errors, "line 8: lambda must be above 0");
        VERIFY_CONTAINS(run(QString(grid_).replace(" at {p}", "")).errors, "several results would be called");
    }

    void validatesStoredSettings() {
        const QString step = "[[step]]\nid = 'stored'\nsettings = {}\n";
        VERIFY_CONTAINS(run(grid_ + step + "kind = 'health'").errors, "takes at least 1 input");
        VERIFY_CONTAINS(run(grid_ + step + "kind = 'fit'").errors, "settings does not have the stored form");
    }

    void namesTheStepThatFails() {
        temporaryDirectory_.write("pairs.tsv", "no\tsuch\t1\nwords\there\t2\n");
        VERIFY_CONTAINS(run(grid_).errors, "line 16: \"scores\" failed");
        QCOMPARE(readCatalogue().size(), 6);
    }

    void everyTableAndFigureCanBeNamed() {
        QCOMPARE(run(grid_ + moreSteps_).status, 0);
        const auto project = openStudyProject(out_);
        for (const auto& [id, item] : project->getCatalogue()) {
            const StepDescriptor& kind = getStepKind(item.step.kind);
            const Report report = kind.makeReport(*project->getResult(id));
            const auto isAmong = [](const std::string& name, const std::vector<std::string_view>& names) {
                return std::ranges::count(names, name.substr(0, name.find_last_not_of("0123456789") + 1)) > 0;
            };
            for (const ResultTable& table : report.tables)
                QVERIFY2(isAmong(table.id, kind.tableIds), table.id.c_str());
            for (const NamedFigure& figure : report.figures)
                QVERIFY2(isAmong(figure.id, kind.figureIds), figure.id.c_str());
        }
    }

    void aWrittenProjectMakesTheSameResults() {
        run(grid_ + moreSteps_);
        const Catalogue before = readCatalogue();
        QCOMPARE(before.size(), 15);
        std::filesystem::remove_all(out_);
        const QString written =
            QString::fromStdString(formatProjectAsStudy(before, "again", temporaryDirectory_.getPath()));
        VERIFY_CONTAINS(written, "path = \"one.txt\"");
        VERIFY_CONTAINS(written, "weight = [0.3, 0.7]");
        VERIFY_CONTAINS(written, "seed = 0");
        VERIFY_CONTAINS(run(written).output, "10-lattice.pdf");
        const auto summarize = [](const auto& entry) {
            const Item& item = entry.second;
            return std::tuple(item.name, item.note, item.labels, item.metadata->key);
        };
        QVERIFY(std::ranges::equal(before, readCatalogue(), {}, summarize, summarize));
    }
};

SPARSELENS_TEST(RunCommandTest)
#include "run_command_test.moc"
