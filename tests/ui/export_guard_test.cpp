#include "tests/core/project/sample_project.h"
#include "tests/ui/driver.h"
#include "ui/features/meaning/label_transfer.h"

#include <QFileDialog>

using namespace sparselens;
using namespace sparselens::test;

class ExportGuardTest : public QObject {
    Q_OBJECT
    std::optional<TemporaryDirectory> temporaryDirectory_;
    std::optional<Driver> user_;

    /// Accepts the open file dialog with a file that may exist, as if replacing it had been confirmed.
    void chooseExisting(const std::string& name) {
        user_->find<QFileDialog>()->setOption(QFileDialog::DontConfirmOverwrite);
        user_->choose(temporaryDirectory_->getPath(name));
    }

private slots:
    void init() {
        Driver::resetHome();
        temporaryDirectory_.emplace();
        user_.emplace(std::vector{temporaryDirectory_->write("vectors.txt", makeRandomVectors(300, 12))});
    }

    void cleanup() { user_.reset(); }

    void refusesToReplaceOpenedVectors() {
        const std::string expected = readFileContents(temporaryDirectory_->getPath("vectors.txt"));
        user_->trigger("export-vectors");
        user_->click("Export…");
        chooseExisting("vectors.txt");
        VERIFY_CONTAINS(user_->getVisibleText(), "would replace the input");
        QCOMPARE(readFileContents(temporaryDirectory_->getPath("vectors.txt")), expected);
    }

    void replacesOnlyUneditedLabels() {
        user_->trigger("quick-fit");
        user_->waitUntilIdle();
        const auto exportWithLabel = [&](const std::string& label) {
            user_->getWorkspace().getProject()->setLabel(2, 0, label);
            promptLabelExport(&user_->window, user_->getWorkspace(),
                              user_->getComparison().getSparseLoader().getSpace());
            chooseExisting("labels.csv");
        };
        exportWithLabel("first");
        exportWithLabel("second");
        QVERIFY(readFileContents(temporaryDirectory_->getPath("labels.csv")).contains("0,second"));

        const std::string edited = "dimension,label\n0,second\n1,typed in a spreadsheet\n";
        temporaryDirectory_->write("labels.csv", edited);
        exportWithLabel("second");
        VERIFY_CONTAINS(user_->getVisibleText(), "typed in a spreadsheet");
        QCOMPARE(readFileContents(temporaryDirectory_->getPath("labels.csv")), edited);
    }

    void releasesStudyDirectoryAfterRun() {
        const auto study = temporaryDirectory_->write("s.toml", "[inputs]\nv = 'vectors.txt'\n");
        for (int repetition = 0; repetition < 2; ++repetition) {
            user_->trigger("run-study");
            user_->choose(study);
            user_->click("Run");
            user_->waitUntilIdle();
            QVERIFY(std::filesystem::remove(temporaryDirectory_->getPath("s-results/report.html")));
            QVERIFY(!std::filesystem::exists(temporaryDirectory_->getPath("s-results/.sparselens-run.lock")));
        }
    }
};

SPARSELENS_TEST(ExportGuardTest)
#include "export_guard_test.moc"
