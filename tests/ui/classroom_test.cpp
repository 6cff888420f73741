#include "tests/support/test.h"
#include "tests/ui/driver.h"
#include "ui/features/dimensions/dimension_table.h"
#include "ui/plot/figure_view.h"
#include "ui/plot/result_table_view.h"
#include "ui/widgets/text.h"

#include <QApplication>
#include <QDockWidget>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QTabWidget>
#include <QTableView>
#include <QTreeWidget>

using namespace sparselens;
using namespace sparselens::test;

class ClassroomTest : public QObject {
    Q_OBJECT

    static void openLesson(Driver& user, int page) {
        user.trigger("quick-fit");
        user.waitUntilIdle();
        user.trigger("show-classroom");
        user.find<QTabWidget>("Lessons")->setCurrentIndex(page);
        user.waitUntilIdle();
    }

    static const ResultTable& findTable(Driver& user, const char* name) {
        return user.find<ResultTableView>(name)->getTable();
    }

private slots:
    void init() { Driver::resetHome(); }

    void aLargerLambdaGivesAWordFewerDimensions() {
        Driver user;
        openLesson(user, 0);
        const auto dimensions = [&] { return user.find<FigureView>("Live word")->getFigure().y.categories.size(); };
        const std::size_t before = dimensions();
        for (int move = 0; move < 10; ++move)
            QTest::keyClick(user.find<QSlider>("Lambda"), Qt::Key_Right);
        user.waitUntilIdle();
        VERIFY_CONTAINS(user.find<QLabel>("live-summary")->text(), "λ 0.32");
        QVERIFY(dimensions() > 0);
        QVERIFY(2 * dimensions() < before);
        QCOMPARE(user.getWorkspace().getCatalogue().size(), 2U);
    }

    void stepsThroughAFit() {
        Driver user;
        openLesson(user, 1);
        VERIFY_CONTAINS(user.getVisibleText(), "Iteration 1 of");
        const std::string first = findTable(user, "Live dimensions").formatCellAt(0, 1);
        user.click("Step");
        user.click("Step");
        user.waitUntilIdle();
        VERIFY_CONTAINS(user.getVisibleText(), "Iteration 3 of");
        QVERIFY(findTable(user, "Live dimensions").formatCellAt(0, 1) != first);
    }

    void rebuildsAWord() {
        Driver user;
        openLesson(user, 2);
        user.type("Word to follow", "violin");
        user.waitUntilIdle();
        QCOMPARE(findTable(user, "Stages of the word").rows.size(), 1U);
        QTest::keyClick(user.find<QSlider>("Dimensions added"), Qt::Key_End);
        const ResultTable& stages = findTable(user, "Stages of the word");
        QVERIFY(stages.formatCellAt(stages.rows.size() - 1, 1).starts_with("violin, "));
        QVERIFY(std::get<Score>(stages.rows.back()[3]).value >
                std::max(0.85, std::get<Score>(stages.rows[0][3]).value));
    }

    void scoresTheQuizByItsKey() {
        Driver user;
        openLesson(user, 3);
        user.click("Answer Key");
        const ResultTable key = findTable(user, "Answer key");
        user.click("Answer Key");
        QCOMPARE(key.rows.size(), 20U);
        for (std::size_t question = 0; question < key.rows.size(); ++question) {
            QStringList words = toQString(key.formatCellAt(question, 1)).split(", ");
            const QString intruder = toQString(key.formatCellAt(question, 2));
            QCOMPARE(words.removeAll(intruder), 1);
            user.click(key.formatCellAt(question, 3) == "Sparse" ? intruder : words.front());
            if (question + 1 < key.rows.size())
                user.click("Next Question");
        }
        QCOMPARE(findTable(user, "Quiz scores").formatCellAt(0, 3), "0");
        QCOMPARE(findTable(user, "Quiz scores").formatCellAt(1, 3), "100");
    }

    void presentsInLargeTypeAndComesBack() {
        Driver user;
        const qreal defaultValue = QApplication::font().pointSizeF();
        auto* inspector = user.find<QDockWidget>("inspector");
        user.trigger("show-rdms");
        const QWidget* sidebar = user.find<QWidget>("Models and participants")->parentWidget();
        const int sidebarWidth = sidebar->maximumWidth();
        user.trigger("present");
        QVERIFY(sidebar->maximumWidth() > 1.2 * sidebarWidth);
        QVERIFY(QApplication::font().pointSizeF() > 1.2 * defaultValue);
        QVERIFY(!inspector->isVisible());
        user.trigger("present");
        VERIFY_NEAR(QApplication::font().pointSizeF(), defaultValue, 0.01);
        QVERIFY(inspector->isVisible());
        QCOMPARE(sidebar->maximumWidth(), sidebarWidth);
    }

    void scalesHiddenColumnsAndForgetsTheLargeRows() {
        Driver user;
        auto* table = user.find<QTableView>("Dense dimensions");
        const auto labelWidth = [table] {
            table->showColumn(DimensionTable::Label);
            const int width = table->columnWidth(DimensionTable::Label);
            table->hideColumn(DimensionTable::Label);
            return width;
        };
        const int defaultValue = labelWidth();
        user.trigger("present");
        QVERIFY(table->isColumnHidden(DimensionTable::Label));
        QVERIFY(labelWidth() > 1.2 * defaultValue);
        user.trigger("quick-fit");
        user.waitUntilIdle();
        user.trigger("present");
        for (const char* name : {"Jobs", "Project items"}) {
            auto* tree = user.find<QTreeWidget>(name);
            const QTreeWidgetItem* first = tree->topLevelItem(0);
            QCOMPARE(tree->visualItemRect(first).height(), tree->visualItemRect(tree->itemBelow(first)).height());
        }
    }

    void theTourFitsAModelAndShowsIt() {
        Driver user;
        user.click("Take the Tour");
        user.waitUntilIdle();
        QVERIFY(!user.getVisibleText().contains("Pennington"));
        QCOMPARE(user.getWorkspace().getJobs().getJobs().size(), 1U);
        QStringList tabs;
        for (int stop = 1; stop < 6; ++stop) {
            user.waitUntilIdle();
            user.click("Next");
            user.waitUntilIdle();
            tabs << user.window.getWorkbench().getCurrentTab();
        }
        QCOMPARE(tabs, (QStringList{"dimensions", "words", "classroom", "lattice", "evaluation"}));
        QVERIFY(user.getComparison().getModel());
        user.click("End the Tour");
        QVERIFY(!user.getVisibleText().contains("Tour, 6 of 6"));
    }
};

SPARSELENS_TEST(ClassroomTest)
#include "classroom_test.moc"
