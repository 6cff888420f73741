#include "core/io/catalogue/catalogue.h"
#include "tests/app/program.h"

#include <QRegularExpression>

#include <algorithm>

using namespace sparselens;
using namespace sparselens::test;

class DataSetsTest : public QObject {
    Q_OBJECT
    TemporaryDirectory cache_;

    [[nodiscard]] ProgramRun fetchSet(const std::string& id) const {
        return runProgram({"data", "get", id, "--from", getRealDataPath(""), "--cache", cache_.getPath(), "--json"});
    }

    /// Runs the command that `data get` reports, with GloVe as VECTORS.
    static ProgramRun runReportedCommand(const ProgramRun& fetched) {
        auto command = fetched.parseJson().at("data_sets").at(0).at("command").get<std::vector<std::string>>();
        std::ranges::replace(command, std::string("VECTORS"), getRealDataPath("glove/glove-100d.txt.gz").string());
        command.emplace_back("--json");
        return runProgram(command);
    }

private slots:
    void everyUrlIsPinnedToACommit() {
        const QRegularExpression pinned(R"(^https://raw\.githubusercontent\.com/[^/]+/[^/]+/[0-9a-f]{40}/.)");
        QVERIFY(!getCatalogue().empty());
        for (const DataSet& set : getCatalogue()) {
            for (const DataFile& file : set.files)
                QVERIFY2(pinned.match(QString::fromStdString(file.url)).hasMatch(), file.url.c_str());
        }
    }

    void getWritesInlineLabelsAndPrintsTheCommand() {
        const TemporaryDirectory source;
        source.write("rdm.csv", "abc");
        const auto list = source.write("list.json", R"([{"id": "toy set", "kind": "brain", "title": "", "citation": "",
            "terms": "", "labels": "words.txt", "inline_labels": ["cat", "dog"], "files": [{"name": "rdm.csv",
            "url": "", "bytes": 3, "sha256": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}]}])");
        const ProgramRun run = runProgram(
            {"data", "get", "toy set", "--catalogue", list, "--from", source.getPath(), "--cache", cache_.getPath()});
        QCOMPARE(run.status, 0);
        QCOMPARE(readFileContents(cache_.getPath("toy set/words.txt")), "cat\ndog\n");
        VERIFY_CONTAINS(run.output, QString("sparselens eval brain VECTORS '%1/rdm.csv' --rdm-labels '%1/words.txt'")
                                        .arg(cache_.getPath("toy set").c_str()));
    }

    void inlineLabelsCannotLeaveTheCache() {
        const auto list = cache_.write("list.json", R"([{"id": "toy", "kind": "brain", "title": "", "citation": "",
            "terms": "", "labels": "../words.txt", "inline_labels": ["cat"], "files": []}])");
        VERIFY_CONTAINS(captureError([&] { readCatalogue(list); }), "is not a name inside a directory");
    }

    void everySetCanBeEvaluated_data() {
        QTest::addColumn<QString>("id");
        for (const DataSet& set : getCatalogue()) {
            if (!set.files.empty())
                QTest::newRow(set.id.c_str()) << QString::fromStdString(set.id);
        }
    }

    void everySetCanBeEvaluated() {
        REQUIRE_REAL_DATA();
        QFETCH(QString, id);
        const ProgramRun fetched = fetchSet(id.toStdString());
        if (fetched.errors.contains("it has no file named"))
            QSKIP(qPrintable(fetched.errors));
        QVERIFY2(fetched.status == 0, qPrintable(fetched.errors));
        const ProgramRun run = runReportedCommand(fetched);
        QVERIFY2(run.status == 0, qPrintable(run.errors));
        const nlohmann::json report = run.parseJson();
        if (id == "spose" || id == "vice")
            QVERIFY(report.at("sparse").get<bool>());
        if (id == "sudre-218") {
            QCOMPARE(report.at("concepts_total").get<int>(), 1000);
            QCOMPARE(report.at("properties_total").get<int>(), 218);
        } else if (id == "kriegeskorte-92") {
            QCOMPARE(report.at("participants").size(), 8U);
        }
    }
};

SPARSELENS_TEST(DataSetsTest)
#include "data_sets_test.moc"
