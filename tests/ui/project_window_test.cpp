#include "tests/core/project/sample_project.h"
#include "tests/ui/driver.h"
#include "ui/shell/workspace/recent_projects.h"

#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTableView>
#include <QTextBrowser>
#include <QTreeWidget>

using namespace sparselens;
using namespace sparselens::test;

class ProjectWindowTest : public QObject {
    Q_OBJECT
    std::optional<TemporaryDirectory> temporaryDirectory;
    std::optional<Driver> user;
    const ItemId model = 2;

    void enterInEditor(QWidget* view, const QString& text) {
        auto* editor = user->find<QLineEdit>({}, view);
        QTest::keyClicks(editor, text);
        QTest::keyClick(editor, Qt::Key_Return);
        user->waitUntilIdle();
    }

private slots:
    void init() {
        Driver::resetHome();
        temporaryDirectory.emplace();
        user.emplace(std::vector{temporaryDirectory->write("text.txt", makeRandomVectors(300, 12))});
        user->trigger("fit");
        user->type("Lambda", "0.05");
        user->type("Dimensions", "9");
        user->click("Fit");
        user->waitUntilIdle();
    }

    void cleanup() { user.reset(); }

    void undoesRenameLabelAndDelete() {
        Workspace& workspace = user->getWorkspace();
        user->trigger("rename");
        enterInEditor(user->find<QTreeWidget>("Project items"), "<b>mine");
        user->trigger("label");
        enterInEditor(user->find<QTableView>("Sparse dimensions"), "first");
        workspace.getSelection().setItem(1);
        user->trigger("delete");
        user->waitUntilIdle();
        QVERIFY(workspace.getCatalogue().empty());

        workspace.undoStack().undo();
        user->waitUntilIdle();
        QCOMPARE(workspace.getItem(model)->name, "<b>mine");
        QCOMPARE(workspace.getItem(model)->labels.at(0), "first");
        workspace.undoStack().setIndex(0);
        user->waitUntilIdle();
        QCOMPARE(workspace.getItem(model)->name, "NNSE 9, λ 0.05");
        QVERIFY(workspace.getItem(model)->labels.empty());
    }

    void returnsToWhereTheUserLeft() {
        user->type("Note", "looks good");
        user->trigger("show-words");
        user->type("Find a word", "w17");
        user->waitUntilIdle();
        user.emplace();
        QCOMPARE(user->getWorkspace().getSelection().getItem(), model);
        QCOMPARE(user->find<QLabel>("word")->text(), "w17");
        QCOMPARE(user->find<QPlainTextEdit>("Note")->toPlainText(), "looks good");
        VERIFY_CONTAINS(user->find<QPlainTextEdit>("Command")->toPlainText(), "--dimensions 9 --lambda 0.05");

        user->trigger("save");
        user->choose(temporaryDirectory->getPath("named"));
        QVERIFY(getRecentProjects() == std::vector{temporaryDirectory->getPath("named.slens")});
        user->trigger("new-project");
        QVERIFY(user->getWorkspace().getCatalogue().empty());
        user->trigger("open-project");
        user->choose(temporaryDirectory->getPath("named.slens"));
        QCOMPARE(user->find<QLabel>("word")->text(), "w17");
    }

    void runsAgainOnlyWithChanges() {
        user->trigger("run-again");
        QCOMPARE(user->find<QSpinBox>("Dimensions")->value(), 9);
        user->click("Fit");
        user->waitUntilIdle();
        QCOMPARE(user->getWorkspace().getCatalogue().size(), 2U);

        user->trigger("run-again");
        user->type("Lambda", "0.1");
        user->click("Fit");
        user->waitUntilIdle();
        QCOMPARE(user->getWorkspace().getSelectedItem()->name, "NNSE 9, λ 0.1");
    }

    void exportsAndImportsAModel() {
        user->trigger("export-model");
        user->choose(temporaryDirectory->getPath("exported"));
        user->trigger("import-model");
        user->choose(temporaryDirectory->getPath("exported"));
        const Item& imported = *user->getWorkspace().getSelectedItem();
        QCOMPARE(imported.name, "exported");
        QCOMPARE(imported.metadata->contentHash, user->getWorkspace().getItem(model)->metadata->contentHash);
        QCOMPARE(user->getComparison().getDenseLoader().getItem()->name, "text");
    }

    void followsALinkOfTheInspector() {
        auto* detectedProperties = user->find<QTextBrowser>("Facts");
        QTest::keyClick(detectedProperties, Qt::Key_Tab);
        QTest::keyClick(detectedProperties, Qt::Key_Return);
        user->waitUntilIdle();
        QCOMPARE(user->getWorkspace().getSelectedItem()->name, "text");
    }

    void savesAPortableCopyThatNeedsNoFile() {
        user->window.start({temporaryDirectory->write("large.txt", makeRandomVectors(2200, 1000))});
        user->waitUntilIdle();
        user->trigger("save-portable");
        user->choose(temporaryDirectory->getPath("copy.v1"));
        user.reset();
        std::filesystem::remove(temporaryDirectory->getPath("large.txt"));
        user.emplace(std::vector{temporaryDirectory->getPath("copy.v1.slens")});
        user->getWorkspace().getSelection().setItem(3);
        user->waitUntilIdle();
        QCOMPARE(user->find<QTableView>("Dense dimensions")->model()->rowCount(), 1000);
        QVERIFY(!user->getVisibleText().contains("no longer there"));
    }

    void locatesAMovedFile() {
        user->window.start({temporaryDirectory->write("large.txt", makeRandomVectors(2200, 1000))});
        user->waitUntilIdle();
        user.reset();
        std::filesystem::rename(temporaryDirectory->getPath("large.txt"), temporaryDirectory->getPath("moved.txt"));
        user.emplace();
        VERIFY_CONTAINS(user->getVisibleText(), "large.txt is no longer there");
        user->click("Locate File…");
        user->choose(temporaryDirectory->getPath("moved.txt"));
        QCOMPARE(user->find<QTableView>("Dense dimensions")->model()->rowCount(), 1000);
        QVERIFY(!user->getVisibleText().contains("no longer there"));
    }
};

SPARSELENS_TEST(ProjectWindowTest)
#include "project_window_test.moc"
