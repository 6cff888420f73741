#include "core/io/hash.h"
#include "core/steps/brain/brain_step.h"
#include "core/steps/common/evaluation_step.h"
#include "core/steps/norms/norms_step.h"
#include "core/steps/registry.h"
#include "core/steps/similarity/similarity_step.h"
#include "tests/core/project/sample_project.h"

#include <SQLiteCpp/Database.h>

using namespace sparselens;
using namespace sparselens::test;

class ProjectIntegrityTest : public QObject {
    Q_OBJECT
    std::optional<TemporaryDirectory> temporaryDirectory_;
    const ItemId vectorsId_ = 1;
    const ItemId modelId_ = 2;

    Project openProject(const std::string& name = "p.slens") {
        return {temporaryDirectory_->getPath(name), temporaryDirectory_->getPath("untitled")};
    }

    void executeSql(const char* statement) {
        QVERIFY(
            SQLite::Database(temporaryDirectory_->getPath("p.slens").string(), SQLite::OPEN_READWRITE).exec(statement) >
            0);
    }

private slots:
    void init() {
        temporaryDirectory_.emplace();
        std::filesystem::copy(getFixturePath("fixtures/release-0.1.0"), temporaryDirectory_->getPath("data"));
        Project project;
        addAndRun(project, "vectors", loadStep({temporaryDirectory_->getPath("data/text.txt")}));
        addAndRun(project, "model", makeSmallFit(), {vectorsId_});
        project.setLabel(modelId_, 1, "kept");
        project.saveAs(temporaryDirectory_->getPath("p.slens"));
    }

    void detectsAndRepairsDamagedReport() {
        const std::string expected = computeHash(*openProject().getResult(modelId_)->vectors);
        executeSql("UPDATE result SET outline = replace(outline, '\"objective\":0', '\"objective\":1')");
        Project project = openProject();
        QVERIFY(project.getItem(vectorsId_).metadata);
        QVERIFY(!project.getItem(modelId_).metadata);
        VERIFY_CONTAINS(captureError([&] { project.getResult(modelId_); }),
                        "\"model\": the item is damaged: its stored report fails its checksum");
        QVERIFY(project.run(modelId_));
        QCOMPARE(computeHash(*openProject().getResult(modelId_)->vectors), expected);
        QCOMPARE(project.getItem(modelId_).labels.at(1), "kept");
    }

    void detectsOtherDamage_data() {
        QTest::addColumn<QString>("statement");
        QTest::newRow("settings") << "UPDATE item SET settings = replace(settings, '\"seed\":0', '\"seed\":1')";
        QTest::newRow("layout")
            << "UPDATE result SET layout = replace(layout, '\"converged\":false', '\"converged\":true')";
        QTest::newRow("lost array") << "UPDATE piece SET name = 'numbert' WHERE name = 'numbers'";
        QTest::newRow("malformed report") << "UPDATE result SET outline = outline || ']'";
    }

    void detectsOtherDamage() {
        QFETCH(QString, statement);
        executeSql(qPrintable(statement));
        Project project = openProject();
        QCOMPARE(project.getCatalogue().size(), 2U);
        VERIFY_CONTAINS(captureError([&] { project.getResult(modelId_); }), "checksum");
    }

    void storesAllFitOptions() { QCOMPARE(openProject().getResult(modelId_)->model->options.maxIterations, 3U); }

    void portableCopyHoldsEvaluationFiles() {
        const auto getDataPath = [&](const char* name) { return temporaryDirectory_->getPath("data") / name; };
        std::map<ItemId, Json> expectedReports;
        {
            Project project = openProject();
            for (const Step& step :
                 {makeEvaluationStep(similarityKind, {.data = {.files = {getDataPath("pairs.csv")}}}),
                  makeEvaluationStep(normsKind, {.data = {.files = {getDataPath("norms.csv")}}}),
                  makeEvaluationStep(brainKind,
                                     {.data = {.files = {getDataPath("rdm-1.csv"), getDataPath("rdm-2.csv")}}})}) {
                const ItemId id = addAndRun(project, step.kind, step, {vectorsId_});
                expectedReports[id] = project.getResult(id)->report;
            }
            project.setState("view", {{"sources", {{{"input_files", {getDataPath("rdm-3.csv")}}}}}});
            QVERIFY(project.savePortableCopy(temporaryDirectory_->getPath("first.slens")).empty());
            std::filesystem::remove(getDataPath("pairs.csv"));
            QCOMPARE(project.savePortableCopy(temporaryDirectory_->getPath("partial.slens")),
                     std::vector{getDataPath("pairs.csv")});
        }
        std::filesystem::remove_all(temporaryDirectory_->getPath("data"));
        // A copy of a copy, opened on a third machine.
        QVERIFY(openProject("first.slens").savePortableCopy(temporaryDirectory_->getPath("second.slens")).empty());
        std::filesystem::remove_all(temporaryDirectory_->getPath("untitled"));

        Project project(temporaryDirectory_->getPath("second.slens"), temporaryDirectory_->getPath("third machine"));
        const std::vector<Input> inputs{{"vectors", project.getResult(vectorsId_)}};
        for (const auto& [id, expected] : expectedReports)
            QCOMPARE(runStep(project.getItem(id).step, inputs)->report.dump(), expected.dump());
        QCOMPARE(readFileContents(project.getState()["view"]["sources"][0]["input_files"][0]),
                 readFileContents(getFixturePath("fixtures/release-0.1.0/rdm-3.csv")));
    }

    void guardsItsInputs() {
        const OutputGuard guard = openProject().makeOutputGuard();
        for (const char* name : {"data/text.txt", "p.slens"})
            VERIFY_CONTAINS(captureError([&] { guard.checkReplaceable(temporaryDirectory_->getPath(name)); }),
                            "would replace the input");
        QCOMPARE(captureError([&] { guard.checkReplaceable(temporaryDirectory_->getPath("data/second.txt")); }),
                 "no error");
    }
};

SPARSELENS_TEST(ProjectIntegrityTest)
#include "integrity_test.moc"
