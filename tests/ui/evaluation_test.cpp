#include "core/steps/fit/fit_step.h"
#include "tests/core/eval/planted_kinds.h"
#include "tests/ui/driver.h"
#include "ui/plot/heatmap_view.h"
#include "ui/plot/result_table_view.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMimeData>
#include <QSpinBox>

using namespace sparselens;
using namespace sparselens::test;

class EvaluationTest : public QObject {
    Q_OBJECT
    const PlantedKinds files;

    static void fitFourDimensions(Driver& user) {
        user.trigger("fit");
        user.type("Lambda", "0.05");
        user.type("Dimensions", "4");
        user.click("Fit");
        user.waitUntilIdle();
    }

    /// Opens the dialog and adds these files, which unchecks the example's norms.
    static void chooseData(Driver& user, const QString& kind, const std::vector<std::filesystem::path>& paths) {
        user.trigger("evaluate");
        user.waitUntilIdle();
        for (const std::filesystem::path& path : paths) {
            user.pick(kind);
            user.choose(path);
        }
    }

    static void evaluate(Driver& user) {
        user.click("Evaluate");
        user.waitUntilIdle();
    }

private slots:
    void init() { Driver::resetHome(); }

    void evaluatesTheExampleOfflineAndFindsItAgain() {
        {
            Driver user;
            user.trigger("show-evaluation");
            user.click("Evaluate…");
            user.waitUntilIdle();
            VERIFY_CONTAINS(user.getVisibleText(), "not properties that people listed");
            evaluate(user);
            QCOMPARE(user.getWorkspace().getCatalogue().size(), 3U);
            user.window.close();
            user.waitUntilIdle();
        }
        Driver user;
        const ResultTable& table = user.find<ResultTableView>("Property norms")->getTable();
        VERIFY_NEAR(std::get<Score>(table.rows.at(0).back()).value, 44, 3);
    }

    void showsThePairsThatGoWrong() {
        Driver user({files.text});
        chooseData(user, "Word Pairs…", {files.pairs});
        evaluate(user);
        VERIFY_CONTAINS(user.getVisibleText(), "111 of 112 pairs");
        user.openPage("Pairs");
        user.find<ResultTableView>("Pairs")->selectTableRow(0);
        QVERIFY(user.getWorkspace().getSelection().getWords() == std::vector<std::string>({"w0", "w4"}));
    }

    void showsCurrentNameOfRenamedModel() {
        Driver user({files.text});
        chooseData(user, "Word Pairs…", {files.pairs});
        evaluate(user);
        user.getWorkspace().change("Rename", [](Project& project) { project.rename(1, "Renamed vectors"); });
        user.waitUntilIdle();
        QCOMPARE(user.find<ResultTableView>("Word similarity")->getTable().formatCellAt(0, 0), "Renamed vectors");
    }

    void runsKindFromGeneratedDialog() {
        Driver user({files.text, files.image});
        user.getWorkspace().submit("Joint", fitKind.makeStep({{"dimensions", 4}, {"lambda", 0.1}}, 2), {1, 2});
        user.getWorkspace().submit("Single", fitKind.makeStep({{"dimensions", 4}, {"lambda", 0.1}}, 1), {1});
        user.waitUntilIdle();
        user.trigger("predict");
        QCOMPARE(user.find<QComboBox>("Model")->findText("Single"), -1);
        user.select("Model", "Joint");
        user.select("Vectors", "text");
        user.type("From", "0");
        user.click("Run");
        VERIFY_CONTAINS(user.getVisibleText(), "“From” must be at least 1, not 0");
        user.type("From", "1");
        user.click("Run");
        user.waitUntilIdle();
        const Item& predicted = *user.getWorkspace().getItem(5);
        QVERIFY(predicted.inputs == std::vector<ItemId>({3, 1}));
        QCOMPARE(predicted.metadata->dimensions, user.getWorkspace().getItem(2)->metadata->dimensions);
    }

    void opensTheDimensionOfAClickedCoefficient() {
        Driver user({files.text});
        chooseData(user, "Property Norms…", {files.norms});
        user.select("Best dimension", "Leave it out");
        evaluate(user);
        user.openPage("Properties");
        user.select("Class", "odd");
        QCOMPARE(user.find<ResultTableView>("Properties")->getTable().rows.size(), 2U);
        VERIFY_CONTAINS(user.getVisibleText(), "0 false negatives among 15 concepts");

        user.openPage("Coefficients");
        user.select("Property", "kind 2");
        user.clickAt(*user.find<FigureView>("Coefficient magnitudes"), 0, 0.1);
        QCOMPARE(user.window.getWorkbench().getCurrentTab(), "dimensions");
        QCOMPARE(user.getWorkspace().getSelection().getDimension().index, 2U);
    }

    void matchesPropertiesWithARefit() {
        Driver user({files.text});
        chooseData(user, "Property Norms…", {files.norms});
        user.click("Predict each property");
        user.type("Refit's dimensions", "4");
        evaluate(user);
        VERIFY_CONTAINS(user.getVisibleText(), "unless it exceeds its shuffled value");
        user.openPage("Matches");
        QCOMPARE(user.find<FigureView>("Properties by dimensions")->getFigure().y.categories.size(), 4U);
        auto* matches = user.find<ResultTableView>("Matches");
        matches->selectTableRow(2);
        const Figure& dimension = user.find<FigureView>("Properties of the dimension")->getFigure();
        QCOMPARE(dimension.title, "Dimension " + matches->getTable().formatCellAt(2, 3));
        QCOMPARE(dimension.y.categories.at(0).label, matches->getTable().formatCellAt(2, 0));
    }

    void addsParticipantsInTheRdmsTab() {
        Driver user({files.text});
        user.trigger("show-rdms");
        user.click("Add Participants…");
        user.pick("RDMs or Response Patterns…");
        user.choose(files.patterns[0]);
        user.click("Add");
        user.waitUntilIdle();
        QCOMPARE(user.find<QListWidget>("Models and participants")->count(), 2);
        QCOMPARE(user.find<HeatmapView>("RDMs")->getFigure().panels.size(), 3U);
    }

    void addsTheExtensionToANameWithADotAndAsksBeforeReplacing() {
        Driver user({files.text});
        const auto saveAs = [&](const char* name) {
            user.find<FigureView>("Top words")->actions().front()->trigger();
            user.click("Save…");
            user.choose(files.temporaryDirectory.getPath(name));
        };
        saveAs("lambda0.05");
        QVERIFY(readFileContents(files.temporaryDirectory.getPath("lambda0.05.pdf")).starts_with("%PDF"));
        saveAs("other.SVG");
        QVERIFY(readFileContents(files.temporaryDirectory.getPath("other.SVG")).starts_with("<?xml"));
        const std::filesystem::path taken = files.temporaryDirectory.write("taken.1.pdf", "mine");
        saveAs("taken.1");
        QCOMPARE(readFileContents(taken), "mine");
        user.click("Replace");
        user.waitUntilIdle();
        QVERIFY(readFileContents(taken).starts_with("%PDF"));
    }

    void keepsTheDialogOpenOnAFileThatNeedsAdvice() {
        Driver user({files.text});
        chooseData(user, "RDMs or Response Patterns…",
                   {files.temporaryDirectory.write("bare.csv", "0,1,2\n1,0,3\n2,3,0\n")});
        evaluate(user);
        VERIFY_CONTAINS(user.find<QLabel>("error")->text(), "“File of words”");
        QCOMPARE(user.getWorkspace().getCatalogue().size(), 1U);
    }

    void linksTheRdmsOfModelsAndParticipants() {
        Driver user({files.text});
        fitFourDimensions(user);
        chooseData(user, "RDMs or Response Patterns…", {files.patterns[0], files.patterns[1]});
        evaluate(user);
        user.openPage("Participants");
        QCOMPARE(user.find<ResultTableView>("Each participant")->getTable().rows.size(), 4U);

        user.trigger("show-rdms");
        user.select("Order", "In the order given");
        auto* view = user.find<HeatmapView>("RDMs");
        QCOMPARE(view->getFigure().panels.size(), 3U);
        user.clickAt(*view, 4, 0, 1);
        VERIFY_CONTAINS(user.getVisibleText(), "w0 × w4");
        VERIFY_CONTAINS(QString::fromStdString(user.find<FigureView>("Shared dimensions")->getFigure().title),
                        "“w0” and “w4” share");

        QTest::keyClick(view, Qt::Key_Plus);
        for (const Figure& panel : view->getFigure().panels)
            VERIFY_NEAR(panel.x.to.value() - panel.x.from.value(), 12 / 1.3, 1e-6);

        user.openPage("Second Level");
        // Two models, two participants and their mean.
        QCOMPARE(user.find<HeatmapView>("Second level")->getFigure().x.categories.size(), 5U);

        user.openPage("Words");
        user.getWorkspace().getSelection().setWords({"w1", "w2", "w3"});
        user.waitUntilIdle();
        QCOMPARE(view->getFigure().panels.front().x.categories.size(), 3U);
    }

    void exportsOnWhiteWhateverTheTheme() {
        Driver user({files.text});
        user.trigger("theme-dark");
        const auto restoreTheme = qScopeGuard([&] { user.trigger("theme-light"); });
        chooseData(user, "Word Pairs…", {files.pairs});
        evaluate(user);
        user.find<FigureView>("scores-figure")->actions().front()->trigger();
        user.select("Format", "PNG");
        user.select("Preset", "Two columns");
        QTRY_VERIFY(!user.find<QLabel>("Preview")->pixmap().isNull());
        QTest::keyClick(QApplication::activeModalWidget()->focusWidget(), Qt::Key_Return);
        user.choose(files.temporaryDirectory.getPath("figure.png"));
        const QImage image(files.temporaryDirectory.getPath("figure.png").c_str());
        QCOMPARE(image.width(), qRound(175 / 25.4 * 300));
        QCOMPARE(image.pixelColor(image.width() - 1, 0), Qt::white);

        user.pick("Copy Figure", user.find<FigureView>("scores-figure"));
        user.waitUntilIdle();
        QVERIFY(QGuiApplication::clipboard()->mimeData()->hasFormat("image/svg+xml"));
        user.pick("Copy as LaTeX", user.find<ResultTableView>("Word similarity"));
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "\\toprule");

        user.click("Export All…");
        std::filesystem::create_directory(files.temporaryDirectory.getPath("all"));
        user.choose(files.temporaryDirectory.getPath("all"));
        QVERIFY(std::filesystem::exists(files.temporaryDirectory.getPath("all/pairs-1.pdf")));
    }
};

SPARSELENS_TEST(EvaluationTest)
#include "evaluation_test.moc"
