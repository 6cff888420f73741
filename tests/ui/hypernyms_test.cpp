#include "tests/support/test.h"
#include "tests/ui/driver.h"
#include "ui/features/dimensions/dimension_table.h"
#include "ui/plot/figure_view.h"
#include "ui/plot/result_table_view.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTabWidget>
#include <QTableView>
#include <QTextBrowser>

using namespace sparselens;
using namespace sparselens::test;

class HypernymsTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory_;

    static QString getTopAnswers(Driver& user, const QString& term) {
        user.type("Term", term);
        user.waitUntilIdle();
        const ResultTable& table = user.find<ResultTableView>("Ranked hypernyms")->getTable();
        QString answers;
        for (std::size_t row = 0; row < 5; ++row)
            answers += toQString(table.formatCellAt(row, 1) + table.formatCellAt(row, 2) + ' ');
        return answers;
    }

private slots:
    void init() { Driver::resetHome(); }

    void keepsTheDefaultRankerInTheProject() {
        QString answers;
        {
            Driver user;
            user.trigger("learn-hypernyms");
            user.click("Train");
            user.waitUntilIdle();
            VERIFY_CONTAINS(getTopAnswers(user, "terrier"), "dog✓");
            VERIFY_CONTAINS(user.find<QTextBrowser>("Facts")->toPlainText(), "Baseline MAP");
            answers = getTopAnswers(user, "electric violin");
            VERIFY_CONTAINS(answers, "device");
            user.click("Save Predictions…");
            user.choose(temporaryDirectory_.getPath("answers.txt"));
            user.waitUntilIdle();
            QVERIFY(std::ranges::count(readFileContents(temporaryDirectory_.getPath("answers.txt")), '\n') > 500);
            user.window.close();
        }
        Driver later;
        QCOMPARE(later.find<QLineEdit>("Term")->text(), "electric violin");
        QCOMPARE(getTopAnswers(later, "electric violin"), answers);
    }

    void explainsSparsePairsAndAblatesThem() {
        Driver user;
        user.trigger("learn-hypernyms");
        user.find<QComboBox>("Method")->setCurrentIndex(1);
        user.type("Dimensions", "200");
        user.type("Negatives", "50");
        user.click("Train");
        user.waitUntilIdle();
        VERIFY_CONTAINS(getTopAnswers(user, "terrier"), "animal✓");
        const ResultTable& reasons = user.find<ResultTableView>("Reasons")->getTable();
        VERIFY_CONTAINS(toQString(reasons.title),
                        toQString(user.find<ResultTableView>("Ranked hypernyms")->getTable().formatCellAt(0, 1)));
        QVERIFY(std::get<Score>(reasons.rows.at(0)[2]).value >
                std::max(0.0, std::get<Score>(reasons.rows.back()[2]).value));
        user.click("Show Both in the Lattice");
        user.waitUntilIdle();
        QCOMPARE(user.window.getWorkbench().getCurrentTab(), "lattice");

        user.trigger("show-hypernyms");
        user.find<QTabWidget>("Pages of the ranker")->setCurrentIndex(1);
        user.waitUntilIdle();
        QVERIFY(user.find<FigureView>("Strongest pairs")->getFigure().y.categories.size() > 3);
        user.click("Ablate");
        user.waitUntilIdle();
        QCOMPARE(user.find<ResultTableView>("Hypernym scores")->getTable().rows.size(), 5U);
    }

    void showsTheTreesOfAModel() {
        Driver user;
        user.trigger("fit");
        user.type("Tree", "2");
        user.type("Dimensions", "30");
        user.click("Fit");
        user.waitUntilIdle();
        const QAbstractItemModel& table = *user.find<QTableView>("Sparse dimensions")->model();
        QVERIFY(table.index(1, DimensionTable::TopWords).data().toString().startsWith("├ "));
        QVERIFY(table.index(2, DimensionTable::TopWords).data().toString().startsWith("└ "));
        QVERIFY(table.index(3, DimensionTable::TopWords).data().toString().front().isLetter());
    }
};

SPARSELENS_TEST(HypernymsTest)
#include "hypernyms_test.moc"
