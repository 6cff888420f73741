#include "core/io/hash.h"
#include "core/io/read_vectors.h"
#include "core/project/lineage.h"
#include "core/steps/attach/attach_step.h"
#include "core/steps/autoencoder/autoencoder_step.h"
#include "core/steps/load/load_step.h"
#include "core/steps/reconstruction/reconstruction_step.h"
#include "core/steps/registry.h"
#include "core/steps/sweep/sweep_step.h"
#include "tests/app/program.h"
#include "tests/ui/driver.h"

#include <QFileInfo>

using namespace sparselens;
using namespace sparselens::test;

/// Every kind of step gives the same result in a study, in the workspace and on the command line.
class EveryKindTest : public QObject {
    Q_OBJECT
    const TemporaryDirectory temporaryDirectory_;
    Catalogue studyItems_;
    Catalogue workspaceItems_;

    [[nodiscard]] const Item* findItem(std::string_view kind) const {
        const auto found =
            std::ranges::find(studyItems_, kind, [](const auto& entry) { return entry.second.step.kind; });
        return found == studyItems_.end() ? nullptr : &found->second;
    }

    /// Compares the numbers that both reports have, and requires that there are some.
    static void compareNumbers(const Json& actual, const Json& expected) {
        const Json actualLeaves = actual.flatten();
        const Json expectedLeaves = expected.flatten();
        std::size_t comparedCount = 0;
        for (const auto& [pointer, value] : expectedLeaves.items()) {
            if (!value.is_number() || pointer.ends_with("seconds") || !actualLeaves.contains(pointer))
                continue;
            QCOMPARE(pointer + ' ' + actualLeaves[pointer].dump(), pointer + ' ' + value.dump());
            ++comparedCount;
        }
        QVERIFY(comparedCount > 0);
    }

private slots:
    void initTestCase() {
        std::filesystem::copy(getFixturePath("fixtures/release-0.1.0"), temporaryDirectory_.getPath());
        const ProgramRun run = runProgram(
            {"run", temporaryDirectory_.getPath("study.toml"), "-o", temporaryDirectory_.getPath("results")});
        QVERIFY2(run.status == 0, qPrintable(run.errors));
        Project project(temporaryDirectory_.getPath("results/results.slens"), {});
        studyItems_ = project.getCatalogue();
        // The study of release 0.1.0 opens no point of its sweep.
        const Item& sweep = *findItem(sweepKind.name);
        project.run(project.add("point", makeSweepModelStep(sweep.step.settings, 1),
                                std::array{sweep.id, sweep.inputs.front()}));
        // Nor has it the kinds that were added since.
        const Item& model = *findItem(fitKind.name);
        project.run(project.add("reconstruction", reconstructionKind.makeStep(Json::object(), 2),
                                std::array{model.id, model.inputs.front()}));
        const std::string firstWord(project.getResult(sweep.inputs.front())->vectors->words()[0]);
        project.run(project.add(
            "described",
            makeAttachStep({temporaryDirectory_.write("ratings.csv", "word,rating\n" + firstWord + ",3\n")}),
            std::array{sweep.inputs.front()}));
        const ItemId activations =
            project.add("activations", loadStep({getFixturePath("fixtures/autoencoders/rows.txt")}), {});
        project.run(activations);
        project.run(project.add("autoencoder",
                                makeAutoencoderStep({getFixturePath("fixtures/autoencoders/sparsify-topk")}),
                                std::array{activations}));
        studyItems_ = project.getCatalogue();

        Driver::resetHome();
        Driver user({temporaryDirectory_.getPath("text.txt")});
        user.getWorkspace().createProject();
        user.waitUntilIdle();
        for (const auto& [id, item] : studyItems_) {
            user.getWorkspace().submit(item.name, item.step, item.inputs);
            user.waitUntilIdle();
        }
        workspaceItems_ = user.getWorkspace().getCatalogue();
    }

    void keepsModelColorsInAnyInputOrder() {
        const auto getColors = [&](std::string_view kind) {
            const Item& item = *findItem(kind);
            Result result{nullptr, nullptr, item.metadata.value().report, {}};
            applyInputIdentities(result, listInputIdentities(studyItems_, item));
            const ModelsReport report = result.report;
            return std::pair(report.getColor(0), report.getColor(1));
        };
        // The inputs are (text, nnse) and (nnse, text).
        QVERIFY(getColors("similarity") == std::pair(denseColour, sparseColour));
        QVERIFY(getColors("dimensions") == std::pair(sparseColour, denseColour));
    }

    void givesEqualResults_data() {
        QTest::addColumn<int>("unused");
        for (const StepDescriptor* kind : listStepKinds())
            QTest::newRow(std::string(kind->name).c_str()) << 0;
    }

    void givesEqualResults() {
        QVERIFY2(findItem(QTest::currentDataTag()), "the study has no step of this kind");
        const Item& item = *findItem(QTest::currentDataTag());
        const ResultMetadata& expected = item.metadata.value();

        const ResultMetadata& fromWorkspace = workspaceItems_.at(item.id).metadata.value();
        QCOMPARE(fromWorkspace.key, expected.key);
        QCOMPARE(fromWorkspace.contentHash, expected.contentHash);
        compareNumbers(fromWorkspace.report, expected.report);

        // The commands that the window shows for the item. Only the last one prints JSON.
        QStringList commands = QString::fromStdString(formatRepeatCommands(studyItems_, item.id)).trimmed().split('\n');
        const QString last = commands.takeLast();
        const TemporaryDirectory workingDirectory;
        QProcess shell;
        shell.setWorkingDirectory(workingDirectory.getPath().c_str());
        shell.start("sh", {"-ec", R"(sparselens() { "$SPARSELENS_PROGRAM" "$@"; }; { :)"
                                  "\n" +
                                      commands.join('\n') + "\n} >/dev/null\n" + last + " --json"});
        QVERIFY(shell.waitForFinished(120'000));
        QVERIFY2(shell.exitCode() == 0, qPrintable(last + '\n' + shell.readAllStandardError()));
        const Json output = Json::parse(shell.readAllStandardOutput().toStdString());
        compareNumbers(output, expected.report);
        if (getStepKind(item.step.kind).output == StepOutput::Vectors) {
            const std::filesystem::path written = workingDirectory.getPath(output.at("files").at(0));
            QCOMPARE(computeHash(*readVectors(written).vectors), expected.contentHash);
        }
    }
};

SPARSELENS_TEST(EveryKindTest)
#include "every_kind_test.moc"
