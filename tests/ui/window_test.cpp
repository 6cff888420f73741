#include "tests/core/project/sample_project.h"
#include "tests/ui/driver.h"
#include "ui/features/dimensions/dimension_table.h"
#include "ui/plot/figure_view.h"
#include "ui/shell/jobs/jobs_panel.h"
#include "ui/widgets/text.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPointer>
#include <QTableView>

using namespace sparselens;
using namespace sparselens::test;

class WindowTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory;
    const std::filesystem::path text = temporaryDirectory.write("text.txt", makeRandomVectors(300, 12));
    const std::filesystem::path image = temporaryDirectory.write("image.txt", makeRandomVectors(200, 20, 2));

    /// Starts a fit of the example that would take minutes, and waits for its curve.
    static void startEndlessFit(Driver& user) {
        user.trigger("fit");
        user.type("Dimensions", "1000");
        user.type("Tolerance", "1e-12");
        user.click("Fit");
        QTRY_VERIFY_WITH_TIMEOUT(!user.find<FigureView>("Objective")->getFigure().layers.empty(), 60'000);
    }

private slots:
    void init() { Driver::resetHome(); }

    void leavesAProjectWithADimensionSelected() {
        Driver user;
        user.trigger("quick-fit");
        user.waitUntilIdle();
        user.getWorkspace().getSelection().setDimension({user.getWorkspace().getSelection().getItem(), 3});
        user.getWorkspace().createProject();
        user.waitUntilIdle();
        QVERIFY(user.getWorkspace().getCatalogue().empty());
        QVERIFY(user.getComparison().getDenseChoices().empty());
    }

    void showsTheDimensionsOfARunningFit() {
        Driver user;
        startEndlessFit(user);
        const auto* preview = user.window.findChild<JobsPanel*>()->findChild<QListWidget*>();
        QTRY_VERIFY_WITH_TIMEOUT(preview->isVisible(), 60'000);
        const QString first = preview->item(0)->text();
        VERIFY_CONTAINS(first, ", ");
        QTRY_VERIFY_WITH_TIMEOUT(preview->item(0)->text() != first, 60'000);
        user.trigger("cancel-job");
        QTRY_VERIFY_WITH_TIMEOUT(!preview->isVisible(), 60'000);
    }

    void opensAFileWhileAFitRuns() {
        Driver user;
        startEndlessFit(user);
        user.window.start({text});
        QTRY_COMPARE_WITH_TIMEOUT(user.getWorkspace().getSelectedItem()->name, "text", 60'000);
        QCOMPARE(user.getWorkspace().getJobs().countUnfinishedJobs(), 1U);
    }

    void fitsTheExampleInOneClickAndBrowsesIt() {
        Driver user;
        VERIFY_CONTAINS(user.getVisibleText(), "Pennington");
        QCOMPARE(user.find<QTableView>("Dense dimensions")->model()->rowCount(), 100);
        user.click("Fit 200 Sparse Dimensions");
        user.waitUntilIdle();
        auto* table = user.find<QTableView>("Sparse dimensions");
        const QAbstractItemModelTester tester(table->model());
        QCOMPARE(table->model()->rowCount(), 200);

        user.type("Find dimensions", "violin");
        QVERIFY(table->model()->rowCount() > 0);
        QVERIFY(table->model()->rowCount() < 10);
        VERIFY_CONTAINS(table->model()->index(0, DimensionTable::TopWords).data().toString(), "piano");

        auto* bars = user.find<FigureView>("Top words", user.find<QWidget>("sparse"));
        const QString word = toQString(bars->getFigure().y.categories.at(1).label);
        QTest::qWait(20);
        QTest::mouseClick(bars->childAt(bars->getRowCenter(1)), Qt::LeftButton, {}, bars->getRowCenter(1));
        QCOMPARE(user.find<QLabel>("word")->text(), word);

        user.type("Find a word", "DOG");
        user.waitUntilIdle();
        QCOMPARE(user.find<QLabel>("word")->text(), "dog");
        QCOMPARE(user.find<QTableView>("Nearest in the dense space")->model()->index(0, 0).data(), "cat");
        QCOMPARE(user.find<QTableView>("Nearest in the sparse space")->model()->rowCount(), 30);

        auto* sum = user.find<FigureView>("Dimensions of the word");
        const std::size_t dimension = sum->getFigure().y.categories.at(0).link.dimension.value();
        QTest::mouseClick(sum->childAt(sum->getRowCenter(0)), Qt::LeftButton, {}, sum->getRowCenter(0));
        QVERIFY(table->isVisible());
        QCOMPARE(table->currentIndex().siblingAtColumn(0).data(Qt::EditRole).toULongLong(), dimension);
    }

    void labelsTheOnlyDimensionThatTheSearchLeaves() {
        Driver user;
        user.getWorkspace().getSelection().setDimension({1, 3});
        user.trigger("quick-fit");
        user.waitUntilIdle();
        user.type("Find dimensions", "violin");
        user.trigger("label");
        QVERIFY(user.find<QTableView>("Sparse dimensions")->findChild<QLineEdit*>());
    }

    void keepsAClickThatActivatesTheWindow() {
        Driver user({text});
        const QPointer button = user.find<QAbstractButton>({}, user.find<QWidget>("sparse"));
        QTest::mousePress(button, Qt::LeftButton);
        user.getWorkspace().refresh();
        user.waitUntilIdle();
        QVERIFY(button);
        QVERIFY(button->isVisible());
        QTest::mouseRelease(button, Qt::LeftButton);
        user.waitUntilIdle();
        QVERIFY(user.getComparison().getModel());
    }

    void fitsByActiveDimensionsFirst() {
        Driver user({text});
        user.trigger("fit");
        user.type("Dimensions", "20");
        user.click("Fit");
        user.waitUntilIdle();
        QCOMPARE(user.getWorkspace().getSelectedItem()->name, "NNSE 20, K 16");
        user.trigger("run-again");
        user.type("Active dimensions", "3");
        user.click("Fit");
        user.waitUntilIdle();
        QCOMPARE(user.getWorkspace().getSelectedItem()->metadata->report["nonzeros_per_word"].get<double>(), 3.0);
    }

    void fitsJointlyAndEncodes() {
        Driver user({text, image});
        user.trigger("fit");
        user.type("Lambda", "0.05");
        QTest::keyClick(user.find<QComboBox>("Preset"), Qt::Key_Down);
        QTest::keyClick(user.find<QComboBox>("Preset"), Qt::Key_Down);
        QCOMPARE(user.find<QLineEdit>("Lambda")->text(), "0.025");
        user.type("Dimensions", "8");
        user.click("Fit");
        user.waitUntilIdle();
        QCOMPARE(user.getWorkspace().getSelectedItem()->metadata->words, 200U);
        QCOMPARE(user.find<FigureView>("Coherence")->getFigure().y.categories.size(), 2U);

        user.trigger("encode");
        user.click("Encode");
        user.waitUntilIdle();
        QCOMPARE(user.getWorkspace().getSelectedItem()->metadata->words, 300U);
    }

    void saysWhatIsWrongInTheDialog() {
        Driver user({text});
        user.trigger("fit");
        user.type("Lambda", "0.05");
        // Skips the joint preset, which needs a second view.
        QTest::keyClick(user.find<QComboBox>("Preset"), Qt::Key_Down);
        QTest::keyClick(user.find<QComboBox>("Preset"), Qt::Key_Down);
        QCOMPARE(user.find<QLineEdit>("Lambda")->text(), "0.3");
        user.type("Lambda", "-1");
        user.click("Fit");
        VERIFY_CONTAINS(user.find<QLabel>("error")->text(), "“Lambda” must be above 0");
        user.click("Target sparsity");
        user.type("Target sparsity", "0,8");
        user.type("Dimensions", "20");
        user.click("Fit");
        user.waitUntilIdle();
        VERIFY_NEAR(user.getComparison().getSparseLoader().getSpace()->getVectors().getSparse()->computeSparsity(), 0.8,
                    0.01);
    }

    void opensADroppedFileAndReportsABadOne() {
        Driver user({temporaryDirectory.write("bad.txt", "a 1 2\nb 3 4\nc 5\nd 6 7\n")});
        VERIFY_CONTAINS(user.find<QPlainTextEdit>("Warnings")->toPlainText(), "line 3");
        user.click("Cancel");
        QVERIFY(user.getWorkspace().getCatalogue().empty());
        VERIFY_CONTAINS(user.getVisibleText(), "Open word or image vectors");

        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(toDisplayPath(text))});
        QDragEnterEvent enter({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&user.window, &enter);
        QCoreApplication::sendEvent(&user.window, &drop);
        user.waitUntilIdle();
        QCOMPARE(user.find<QTableView>("Dense dimensions")->model()->rowCount(), 12);
    }

    void browsesDuringARunAndCancelsIt() {
        Driver user;
        startEndlessFit(user);
        user.trigger("show-words");
        user.type("Find a word", "dog");
        QTRY_COMPARE(user.find<QTableView>("Nearest in the dense space")->model()->index(0, 0).data(), "cat");
        user.click("Cancel");
        user.waitUntilIdle();
        QCOMPARE(user.getWorkspace().getJobs().getJobs().rbegin()->second.state, JobState::Cancelled);
        QCOMPARE(user.getWorkspace().getCatalogue().size(), 1U);
    }

    void offersARunAgainAfterClosingDuringIt() {
        {
            Driver user;
            startEndlessFit(user);
            QVERIFY(!user.window.close());
            user.click("Stop Jobs");
            QTRY_VERIFY(!user.window.isVisible());
        }
        Driver user;
        VERIFY_CONTAINS(user.getVisibleText(), "was interrupted");
        QTest::mouseClick(user.find<QAbstractButton>({}, user.find<QWidget>("interrupted")), Qt::LeftButton);
        QCOMPARE(user.getWorkspace().getJobs().countUnfinishedJobs(), 1U);
        QVERIFY(!user.getVisibleText().contains("was interrupted"));
    }
};

SPARSELENS_TEST(WindowTest)
#include "window_test.moc"
