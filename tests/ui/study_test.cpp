#include "tests/core/project/sample_project.h"
#include "tests/ui/driver.h"

#include <QPlainTextEdit>

using namespace sparselens;
using namespace sparselens::test;

class StudyWindowTest : public QObject {
    Q_OBJECT
private slots:
    void writesAProjectAndRunsItAgain() {
        Driver::resetHome();
        const TemporaryDirectory temporaryDirectory;
        Driver user({temporaryDirectory.write("vectors.txt", makeRandomVectors(300, 12))});
        user.trigger("quick-fit");
        user.waitUntilIdle();
        const std::string key = user.getWorkspace().getSelectedItem()->metadata->key;
        user.trigger("write-study");
        user.choose(temporaryDirectory.getPath("mine.toml"));

        user.trigger("run-study");
        user.choose(temporaryDirectory.getPath("mine.toml"));
        user.type("Data directory", "/nowhere");
        user.click("Run");
        user.waitUntilIdle();
        VERIFY_CONTAINS(user.find<QPlainTextEdit>("Mistakes")->toPlainText(), "/nowhere/vectors.txt");
        user.type("Data directory", "");
        user.click("Run");
        user.waitUntilIdle();
        QCOMPARE(user.getWorkspace().getStorage().file.filename(), "results.slens");
        QCOMPARE(user.getWorkspace().getSelectedItem()->metadata->key, key);
        QVERIFY(std::filesystem::exists(temporaryDirectory.getPath("mine-results/2-convergence.pdf")));
    }
};

SPARSELENS_TEST(StudyWindowTest)
#include "study_test.moc"
