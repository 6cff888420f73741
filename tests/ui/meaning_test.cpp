#include "tests/core/eval/planted_kinds.h"
#include "tests/ui/driver.h"
#include "ui/features/dimensions/dimension_table.h"
#include "ui/features/meaning/annotation_table.h"
#include "ui/plot/heatmap_view.h"
#include "ui/plot/result_table_view.h"

#include <QAbstractItemModelTester>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QTableView>

using namespace sparselens;
using namespace sparselens::test;

class MeaningTest : public QObject {
    Q_OBJECT
    const PlantedKinds files;

    static void fitSix(Driver& user, int seed = 0) {
        user.trigger("fit");
        user.type("Dimensions", "6");
        user.type("Lambda", "0.3");
        user.type("Seed", QString::number(seed));
        user.click("Fit");
        user.waitUntilIdle();
    }

    static void write(Driver& user, int column, const QString& text) {
        QAbstractItemModel& rows = *user.find<QTableView>("Labels")->model();
        rows.setData(rows.index(0, column), text);
    }

private slots:
    void init() { Driver::resetHome(); }

    void checksAModelAndSortsItsDimensionsByReproducibility() {
        Driver user({files.text});
        fitSix(user);
        user.trigger("check");
        user.click("Check");
        user.waitUntilIdle();
        QCOMPARE(user.getWorkspace().getCatalogue().size(), 5U);
        user.select("Evaluation", "Health — NNSE 6, λ 0.3");
        VERIFY_CONTAINS(user.getVisibleText(), "Worst-fitted words");

        user.trigger("show-dimensions");
        auto* table = user.find<QTableView>("Sparse dimensions");
        QVERIFY(!table->isColumnHidden(DimensionTable::Reproducibility));
        table->sortByColumn(DimensionTable::Reproducibility, Qt::DescendingOrder);
        const auto scoreAt = [&](int row) {
            return table->model()->index(row, DimensionTable::Reproducibility).data().toDouble();
        };
        QVERIFY(scoreAt(0) > 0.5);
        QVERIFY(scoreAt(0) >= scoreAt(2));
        QVERIFY(scoreAt(2) > scoreAt(5));

        table->model()->setData(table->model()->index(0, DimensionTable::Label), "the best");
        user.trigger("show-evaluation");
        user.select("Evaluation", "Reproducibility — NNSE 6, λ 0.3");
        QCOMPARE(user.find<ResultTableView>("Details")->getTable().formatCellAt(0, 1), "the best");
    }

    void opensTheModelOfAClickedPoint() {
        Driver user({files.text});
        user.trigger("sweep");
        user.type("Lambdas", "0,1; 0,6");
        user.type("Dimensions", "5");
        user.type("Seeds", "1");
        user.click("Sweep");
        user.waitUntilIdle();
        auto* plot = user.find<FigureView>("Sweep");
        const Point point = std::get<Scatter>(plot->getFigure().panels.at(0).layers.at(1)).points.at(1);
        user.clickAt(*plot, point.x, point.y);
        QCOMPARE(user.window.getWorkbench().getCurrentTab(), "dimensions");
        QVERIFY(user.getComparison().getModel()->metadata->report["lambda"] == 0.6);
        QCOMPARE(user.getComparison().getDenseLoader().getItem()->name, "text");
        user.trigger("run-again");
        QCOMPARE(user.find<QLineEdit>("Lambda")->text(), "0.6");
    }

    void keepsUndoesAndCarriesAnnotations() {
        const Annotations written{{0, {"pets", "a, b", "odd"}}};
        {
            Driver user({files.text});
            fitSix(user);
            user.trigger("show-meaning");
            const QAbstractItemModelTester tester(user.find<QTableView>("Labels")->model());
            write(user, AnnotationTable::Label, "pets");
            write(user, AnnotationTable::Tags, "a, b");
            write(user, AnnotationTable::Note, "odd");
            user.pick("A File of Norms…", user.find<QWidget>("meaning"));
            user.choose(files.norms);
            user.click("Accept for All Unlabelled");
            user.waitUntilIdle();
            QVERIFY(user.getComparison().getModel()->labels.size() > 3);
            user.click("Export…");
            user.choose(files.temporaryDirectory.getPath("labels.csv"));
            user.getWorkspace().undoStack().undo();
            user.waitUntilIdle();
            user.window.close();
            user.waitUntilIdle();
        }
        Driver user;
        QVERIFY(user.getComparison().getModel()->annotations == written);
        user.click("Import…");
        user.choose(files.temporaryDirectory.getPath("labels.csv"));
        const QString first = QString::fromStdString(user.getComparison().getModel()->name);
        QVERIFY(user.getComparison().getModel()->labels.size() > 3);

        fitSix(user, 1);
        user.pick(first, user.find<QWidget>("meaning"));
        user.waitUntilIdle();
        QVERIFY(user.getComparison().getModel()->id == 3);
        QVERIFY(!user.getComparison().getModel()->labels.empty());
    }

    void feedsALassoToTheOtherViews() {
        Driver user({files.text});
        fitSix(user);
        user.trigger("show-meaning");
        user.openPage("Map");
        user.select("Across", "Principal component 1");
        auto* map = user.find<FigureView>("Map of words");
        map->grab();
        QWidget* plot = map->childAt(map->rect().center());
        const int middle = map->getPosition(0, 0, 0).x();
        QTest::mousePress(plot, Qt::LeftButton, {}, {middle, 1});
        for (const QPoint corner :
             {QPoint(plot->width(), 1), QPoint(plot->width(), plot->height()), QPoint(middle, plot->height())})
            QTest::mouseMove(plot, corner);
        QTest::mouseRelease(plot, Qt::LeftButton, {}, {middle, plot->height()});
        const std::size_t count = user.getWorkspace().getSelection().getWords().size();
        QVERIFY(count >= 15);
        QVERIFY(count <= 45);

        user.openPage("Heatmap");
        QCOMPARE(user.find<FigureView>("Words by dimensions")->getFigure().y.categories.size(), count);
        user.openPage("Two Words");
        user.type("Word", "w0");
        user.type("Other word", "w1");
        user.waitUntilIdle();
        VERIFY_CONTAINS(QString::fromStdString(user.find<FigureView>("Two words")->getFigure().title), "cosine 0.0");
        user.openPage("Map");
        user.click("Show RDM");
        user.waitUntilIdle();
        QCOMPARE(user.find<HeatmapView>("RDMs")->getFigure().panels.front().x.categories.size(), count);
        user.trigger("show-meaning");
        user.click("Show Lattice");
        QCOMPARE(user.window.getWorkbench().getCurrentTab(), "lattice");
    }

    void showsPicturesFromAFolder() {
        std::filesystem::create_directories(files.temporaryDirectory.getPath("pictures/w2"));
        QImage image(200, 100, QImage::Format_Mono);
        image.setColorTable({qRgb(255, 0, 0), qRgb(0, 0, 255)});
        image.fill(0);
        for (const char* name : {"pictures/W1.PNG", "pictures/w2/first.png"})
            QVERIFY(image.save(files.temporaryDirectory.getPath(name).c_str(), "PNG"));
        files.temporaryDirectory.write("pictures/w3.png", "no picture");

        Driver user({files.text});
        user.trigger("choose-pictures");
        user.choose(files.temporaryDirectory.getPath("pictures"));
        QVERIFY(user.find<QListWidget>("Pictures")->count() > 0);
        user.trigger("show-words");
        user.type("Find a word", "w2");
        user.waitUntilIdle();
        QCOMPARE(user.find<QLabel>("Picture of the word")->pixmap().toImage().pixelColor(5, 5), Qt::red);
    }

    void predictsAWordsMissingView() {
        Driver user({files.text, files.image});
        user.getWorkspace().getSelection().setItems({1, 2});
        fitSix(user);
        user.trigger("show-meaning");
        user.openPage("Modalities");
        QCOMPARE(user.find<ResultTableView>("Modalities of the dimensions")->getTable().rows.size(), 6U);
        user.type("Word", "w57");
        user.waitUntilIdle();
        const ResultTable& nearest = user.find<ResultTableView>("Nearest to the prediction")->getTable();
        QCOMPARE(nearest.note, "image lacks this word.");
        QCOMPARE(std::stoi(nearest.formatCellAt(0, 0).substr(1)) % 4, 1);
        user.click("Predict All Words");
        user.waitUntilIdle();
        QCOMPARE(user.getWorkspace().getSelectedItem()->metadata->words, 60U);
    }
};

SPARSELENS_TEST(MeaningTest)
#include "meaning_test.moc"
