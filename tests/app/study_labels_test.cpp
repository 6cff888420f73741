#include "core/base/random.h"
#include "core/inspect/dimensions.h"
#include "core/project/project.h"
#include "tests/app/program.h"

#include <QRegularExpression>
#include <fmt/format.h>

using namespace sparselens;
using namespace sparselens::test;

/// A study's labels when its model is replaced. The rows are four clusters, and a row's label starts with its cluster.
class StudyLabelsTest : public QObject {
    Q_OBJECT
    std::optional<TemporaryDirectory> temporaryDirectory_;

    /// Cluster sizes determine the order of the dimensions.
    void writeClusters(std::array<int, 4> sizes) {
        Random random(1);
        std::string text;
        for (int cluster = 0; cluster < 4; ++cluster) {
            for (int row = 0; row < sizes[cluster]; ++row) {
                text += fmt::format("{}-{}", cluster, row);
                for (int column = 0; column < 8; ++column)
                    text += fmt::format(" {:.3f}", int(column == cluster) + 0.1 * random.drawUniform());
                text += '\n';
            }
        }
        temporaryDirectory_->write("vectors.txt", text);
    }

    /// Returns the warnings.
    QString runStudy(const std::string& labelKeys, const std::string& output = "out") {
        const std::string study = temporaryDirectory_->write(
            "study.toml", "[inputs]\nv = 'vectors.txt'\n[[step]]\nid = 'model'\nkind = 'fit'\ninputs = 'v'\ndimensions "
                          "= 4\nactive = 1\nnormalize = 'unit'\n" +
                              labelKeys);
        const ProgramRun run = runProgram({"run", study, "-o", temporaryDirectory_->getPath(output)});
        return run.status == 0 ? run.errors : "failed: " + run.errors;
    }

    /// For each model from the oldest, its labels as "dimension=label@cluster".
    QStringList listLabels(const std::string& output = "out") {
        Project project(temporaryDirectory_->getPath(output) / "results.slens", {});
        QStringList models;
        for (const auto& [id, item] : project.getCatalogue()) {
            if (!item.isModel())
                continue;
            const std::vector<std::string> top = listTopWordTexts(*project.getResult(id)->vectors, 1);
            models.append(QString());
            for (const auto& [dimension, label] : item.labels)
                models.back() +=
                    QString::fromStdString(fmt::format("{}={}@{};", dimension, label, top[dimension].front()));
        }
        return models;
    }

private slots:
    void init() {
        temporaryDirectory_.emplace();
        writeClusters({50, 40, 30, 20});
    }

    void followTheirDimensions() {
        const std::string keys = "dimension_labels.0 = 'a'\ndimension_labels.2 = 'c'\n";
        VERIFY_CONTAINS(runStudy(keys), "assigned by number");
        writeClusters({20, 30, 40, 50});
        for (int run = 0; run < 2; ++run) {
            QCOMPARE(runStudy(keys), "");
            QCOMPARE(listLabels(), (QStringList{"0=a@0;2=c@2;", "1=c@2;3=a@0;"}));
        }
        // A label that is added now describes the current model.
        QCOMPARE(runStudy("dimension_labels.0 = 'd'"), "");
        QCOMPARE(listLabels().back(), "0=d@3;1=c@2;3=a@0;");
    }

    void stayWithTheStoredModelWithoutAMatch() {
        runStudy("dimension_labels.3 = 'd'");
        writeClusters({50, 40, 30, 0});
        VERIFY_CONTAINS(runStudy("dimension_labels.3 = 'd'"), "not assigned");
        QCOMPARE(listLabels(), (QStringList{"3=d@3;", ""}));
    }

    void areBoundToAModelByItsHash() {
        const QString hint = runStudy("dimension_labels.0 = 'a'");
        const std::string keys =
            "dimension_labels.0 = 'a'\n" +
            QRegularExpression(R"(dimension_labels_for = "\w+")").match(hint).captured().toStdString();
        QCOMPARE(runStudy(keys, "same"), "");
        QCOMPARE(listLabels("same"), QStringList{"0=a@0;"});
        writeClusters({20, 30, 40, 50});
        VERIFY_CONTAINS(runStudy(keys, "other"), "not assigned");
        QCOMPARE(listLabels("other"), QStringList{""});
        QCOMPARE(runStudy(keys), "");
        QCOMPARE(listLabels().back(), "3=a@0;");
    }
};

SPARSELENS_TEST(StudyLabelsTest)
#include "study_labels_test.moc"
