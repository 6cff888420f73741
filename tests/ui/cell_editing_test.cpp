#include "tests/core/eval/planted_kinds.h"
#include "tests/ui/driver.h"

#include <QApplication>
#include <QTableView>

using namespace sparselens;
using namespace sparselens::test;

class CellEditingTest : public QObject {
    Q_OBJECT
    using Labels = std::map<std::size_t, std::string>;
    const PlantedKinds files_;

    /// Sends each key to the widget that has the focus at that moment. A line feed is Return.
    static void typeKeys(std::string_view keys) {
        for (const char key : keys) {
            if (key == '\n')
                QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
            else
                QTest::keyClick(QApplication::focusWidget(), key);
        }
    }

    static bool focusLabelTable(Driver& user) {
        user.trigger("show-meaning");
        user.waitUntilIdle();
        user.find<QTableView>("Labels")->setFocus();
        return QTest::qWaitForWindowActive(&user.window);
    }

private slots:
    void init() { Driver::resetHome(); }

    void returnCommitsAndMovesDown() {
        Driver user({files_.text});
        QVERIFY(focusLabelTable(user));
        typeKeys("one\ntwo\n\nfour\n");
        user.waitUntilIdle();
        QVERIFY(user.getWorkspace().getSelectedItem()->labels == Labels({{0, "one"}, {1, "two"}, {3, "four"}}));
        QCOMPARE(user.getWorkspace().getSelection().getDimension().index, 4U);
    }

    void savingARowDoesNotResetTheNextEditor() {
        Driver user({files_.text});
        QVERIFY(focusLabelTable(user));
        typeKeys("one\ntw");
        user.waitUntilIdle();
        typeKeys("o\n");
        user.waitUntilIdle();
        QVERIFY(user.getWorkspace().getSelectedItem()->labels == Labels({{0, "one"}, {1, "two"}}));
    }

    void returnMovesDownInTheDimensionTable() {
        Driver user({files_.text});
        QVERIFY(QTest::qWaitForWindowActive(&user.window));
        user.trigger("label");
        typeKeys("one\ntw");
        user.waitUntilIdle();
        typeKeys("o\n");
        user.waitUntilIdle();
        QVERIFY(user.getWorkspace().getSelectedItem()->labels == Labels({{0, "one"}, {1, "two"}}));
    }

    void closingCommitsTheOpenEditor() {
        {
            Driver user({files_.text});
            QVERIFY(focusLabelTable(user));
            typeKeys("one\ntwo");
            user.window.close();
            user.waitUntilIdle();
        }
        Driver user;
        QVERIFY(user.getWorkspace().getSelectedItem()->labels == Labels({{0, "one"}, {1, "two"}}));
    }
};

SPARSELENS_TEST(CellEditingTest)
#include "cell_editing_test.moc"
