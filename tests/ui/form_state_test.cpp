#include "tests/core/eval/planted_kinds.h"
#include "tests/ui/driver.h"
#include "ui/features/rdms/source_list.h"
#include "ui/plot/heatmap_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>

using namespace sparselens;
using namespace sparselens::test;

class FormStateTest : public QObject {
    Q_OBJECT
    std::optional<PlantedKinds> files_;
    std::optional<Driver> user_;

    /// Without arguments, the program opens the latest project.
    void reopenProject(const std::function<void()>& whileClosed = [] {}) {
        user_->window.close();
        user_->waitUntilIdle();
        user_.reset();
        whileClosed();
        user_.emplace();
    }

    void openTab(const QString& id, const QString& page = {}) {
        user_->trigger("show-" + id);
        user_->waitUntilIdle();
        if (!page.isEmpty())
            user_->openPage(page);
    }

    SourceList& getSourceList() {
        return *static_cast<SourceList*>(user_->find<QListWidget>("Models and participants"));
    }

    QStringList getHeatmapLabels() {
        QStringList labels;
        for (const Figure& panel : user_->find<HeatmapView>("RDMs")->getFigure().panels) {
            labels << QString::fromStdString(panel.title);
            for (const Category& category : panel.y.categories)
                labels << QString::fromStdString(category.label);
        }
        return labels;
    }

    /// Checks the participant and then the sparse model, which is neither the default nor the order of the list.
    void configureRdmTab() {
        openTab("rdms");
        user_->click("Add Participants…");
        user_->pick("RDMs or Response Patterns…");
        user_->choose(files_->patterns[0]);
        user_->click("Add");
        user_->waitUntilIdle();
        for (const int row : {0, 1})
            getSourceList().item(row)->setCheckState(Qt::Unchecked);
        for (const int row : {2, 1})
            getSourceList().item(row)->setCheckState(Qt::Checked);
        // A selection of three words switches the mode, which it must not do again on reopening.
        user_->getWorkspace().getSelection().setWords({"w1", "w2", "w3"});
        user_->select("Words", "A list");
        user_->type("List of words", "odd: w7, w1, even: w4, w2");
        user_->select("Order", "By category");
        user_->select("Scale", "Distances");
        user_->click("Difference of the first two");
        user_->waitUntilIdle();
    }

    Json getInputFiles() { return user_->getWorkspace().getState("rdms").at("participants").at(0).at("input_files"); }

private slots:
    void init() {
        Driver::resetHome();
        files_.emplace();
        user_.emplace(std::vector{files_->text});
        user_->trigger("fit");
        user_->type("Lambda", "0.05");
        user_->type("Dimensions", "4");
        user_->click("Fit");
        user_->waitUntilIdle();
    }

    void cleanup() { user_.reset(); }

    void restoresTheRdmTab() {
        configureRdmTab();
        const std::vector<SourceRef> expectedSources = getSourceList().getCheckedItems();
        const QStringList expectedLabels = getHeatmapLabels();
        QCOMPARE(expectedLabels.size(), 2 * (1 + 4));
        reopenProject();
        QVERIFY(getSourceList().getCheckedItems() == expectedSources);
        QCOMPARE(getHeatmapLabels(), expectedLabels);
        QCOMPARE(user_->find<QPlainTextEdit>("List of words")->toPlainText(), "odd: w7, w1, even: w4, w2");
        QCOMPARE(user_->find<QComboBox>("Scale")->currentText(), "Distances");
        QVERIFY(getInputFiles() == Json::array({files_->patterns[0].string()}));
        QVERIFY(!user_->getVisibleText().contains("missing"));
    }

    void reportsAMissingParticipantFileAndKeepsTheRest() {
        configureRdmTab();
        const QStringList expectedLabels = getHeatmapLabels();
        reopenProject([&] { std::filesystem::remove(files_->patterns[0]); });
        VERIFY_CONTAINS(user_->getVisibleText(), "p1.txt is missing");
        QCOMPARE(getHeatmapLabels(), expectedLabels);
    }

    void preservesRewrittenInputFiles() {
        configureRdmTab();
        reopenProject();
        const auto copy = files_->temporaryDirectory.write("copy.txt", readFileContents(files_->patterns[0]));
        Json state = user_->getWorkspace().getState("rdms");
        state["participants"][0]["input_files"][0] = copy.string();
        user_->getWorkspace().setState("rdms", state);
        reopenProject();
        user_->select("Order", "In the order given");
        reopenProject();
        QVERIFY(getInputFiles() == Json::array({copy.string()}));
    }

    void usesDefaultsForInvalidValues() {
        openTab("rdms");
        reopenProject();
        user_->getWorkspace().setState("rdms", Json::parse(R"({"sources": [{"item": 99}], "order": 7, "scale": 1,
            "word_count": "many", "word_list": [], "participants": 3})"));
        reopenProject();
        QCOMPARE(getSourceList().getCheckedItems().size(), 2U);
        QCOMPARE(user_->find<QComboBox>("Order")->currentText(), "Clustered by the first");
        QCOMPARE(user_->find<QComboBox>("Scale")->currentText(), "Distances");
        QCOMPARE(user_->find<QSpinBox>("Number of words")->value(), 60);
    }

    void resetsFieldsInANewProject() {
        configureRdmTab();
        user_->getWorkspace().createProject();
        user_->window.getWorkbench().openVectors(files_->image);
        user_->waitUntilIdle();
        openTab("rdms");
        QCOMPARE(user_->find<QComboBox>("Words")->currentText(), "The first words");
        QCOMPARE(user_->find<QComboBox>("Order")->currentText(), "Clustered by the first");
    }

    void restoresTypedText_data() {
        QTest::addColumn<QString>("tab");
        QTest::addColumn<QString>("page");
        QTest::addColumn<QString>("field");
        const std::vector<std::array<const char*, 3>> rows{{"dimensions", "", "Find dimensions"},
                                                           {"words", "", "Find a word"},
                                                           {"meaning", "Labels", "Find by word, label, tag or note"},
                                                           {"meaning", "Two Words", "Word"},
                                                           {"meaning", "Two Words", "Other word"},
                                                           {"lattice", "", "Words of the lattice"},
                                                           {"classroom", "Rebuild a Word", "Word to follow"}};
        for (const auto& [tab, page, field] : rows)
            QTest::newRow(field) << tab << page << field;
    }

    void restoresTypedText() {
        QFETCH(const QString, tab);
        QFETCH(const QString, page);
        QFETCH(const QString, field);
        openTab(tab, page);
        user_->type(field, "w1");
        user_->waitUntilIdle();
        reopenProject();
        openTab(tab, page);
        QCOMPARE(user_->find<QLineEdit>(field)->text(), "w1");
    }

    void restoresTheHeatmapWordList() {
        openTab("meaning", "Heatmap");
        user_->select("Words", "A list");
        user_->type("List of words", "w9, w3, w5");
        reopenProject();
        openTab("meaning", "Heatmap");
        QCOMPARE(user_->find<QPlainTextEdit>("List of words")->toPlainText(), "w9, w3, w5");
        QCOMPARE(user_->find<FigureView>("Words by dimensions")->getFigure().y.categories.size(), 3U);
    }
};

SPARSELENS_TEST(FormStateTest)
#include "form_state_test.moc"
