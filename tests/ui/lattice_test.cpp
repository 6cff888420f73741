#include "core/base/random.h"
#include "core/io/contexts/write_context.h"
#include "tests/support/test.h"
#include "tests/ui/driver.h"
#include "ui/features/lattice/cross_table.h"
#include "ui/features/lattice/lattice_canvas.h"
#include "ui/features/lattice/show_lattice.h"
#include "ui/plot/figure_print.h"
#include "ui/plot/result_table_view.h"
#include "ui/shell/workspace/edits.h"

#include <QAbstractItemModelTester>
#include <QInputDialog>
#include <QSlider>
#include <QTabWidget>
#include <QTreeWidget>

using namespace sparselens;
using namespace sparselens::test;

class LatticeTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory;
    const std::filesystem::path animals = temporaryDirectory.write(
        "animals.cxt",
        "B\n\n4\n4\n\nsparrow\npenguin\nbat\n<b>dolphin\nflies\nswims\nbird\nmammal\nX.X.\n.XX.\nX..X\n.X.X\n");

    static LatticeSession& getSession(Driver& user) { return *user.window.getWorkbench().findChild<LatticeSession*>(); }
    static std::size_t countConcepts(Driver& user) {
        user.waitUntilIdle();
        return getSession(user).getScene() ? getSession(user).getScene()->getLattice().size() : 0;
    }
    static void runAction(Driver& user, const QString& text) {
        for (QAction* action : user.find<QWidget>("lattice")->findChildren<QAction*>()) {
            if (action->text().remove('&') == text && action->isEnabled())
                return action->trigger();
        }
        throw std::runtime_error("no action " + text.toStdString());
    }
    static void clickObject(Driver& user, const char* object, Qt::KeyboardModifiers keys = {}) {
        auto* canvas = user.find<LatticeCanvas>();
        QTest::mouseClick(canvas, Qt::LeftButton, keys,
                          canvas->getPosition(getSession(user).getScene()->findObjectConcept(object).value()));
        user.waitUntilIdle();
    }
    static QString getListedText(Driver& user) {
        QStringList lines;
        for (QTreeWidgetItemIterator item(user.find<QTreeWidget>("Extent and intent")); *item; ++item)
            lines << (*item)->text(0);
        return lines.join('|');
    }

    static FormalContext makeRandomTable(std::size_t objects, std::size_t attributes, double density, Random random) {
        FormalContext context;
        const auto name = [&] {
            return std::string(1 + random.drawBelow(14), 'm') + " " + std::to_string(random.drawBits() % 999);
        };
        for (std::size_t attribute = 0; attribute < attributes; ++attribute)
            context.attributes.append(name());
        for (std::size_t object = 0; object < objects; ++object) {
            context.objects.append(name());
            IndexSet row = makeIndexRange(attributes);
            std::erase_if(row, [&](std::uint32_t) { return random.drawUniform() > density; });
            context.rows.append(row);
        }
        return context;
    }
    static LatticeAnalysis getAnalysis(const FormalContext& context) {
        return {makeCaptionedContext({.table = formatBurmeister(context)}, nullptr), buildLattice(context)};
    }

private slots:
    void init() { Driver::resetHome(); }

    void edgesPointDownAndNothingOverlaps() {
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            const LatticeAnalysis analysis =
                getAnalysis(makeRandomTable(1 + 3 * seed, 1 + 2 * seed, 0.3, Random(seed)));
            const OrderDiagram diagram = makeLatticeDiagram(analysis, {.fullLabels = seed % 2 == 1});
            QCOMPARE(diagram.edges.size(), analysis.lattice.getEdgeCount());
            for (const DiagramEdge& edge : diagram.edges)
                QVERIFY(diagram.nodes[edge.upper].y < diagram.nodes[edge.lower].y);
            QList<QRectF> boxes;
            for (const DiagramNode& node : diagram.nodes) {
                const QRectF box = DiagramFrame().getPixels(node.getBounds());
                QVERIFY(std::ranges::none_of(boxes, [&](const QRectF& other) { return other.intersects(box); }));
                boxes << box;
            }
        }
    }

    void aPlanarLatticeHasNoCrossings() {
        // The product of two chains is a grid.
        FormalContext grid{{"1", "2", "3", "4", "5", "6"}, {"a", "b", "c", "x", "y", "z"}, {}};
        for (const IndexSet& row :
             {IndexSet{3, 4, 5}, {0, 3, 4, 5}, {0, 1, 3, 4, 5}, {0, 1, 2}, {0, 1, 2, 3}, {0, 1, 2, 3, 4}})
            grid.rows.append(row);
        const OrderDiagram diagram = makeLatticeDiagram(getAnalysis(grid));
        QCOMPARE(diagram.nodes.size(), 16);
        const auto parts = [&](const DiagramEdge& line, const DiagramEdge& ends) {
            const auto side = [&, from = diagram.nodes[line.upper], to = diagram.nodes[line.lower]](std::size_t end) {
                const DiagramNode& point = diagram.nodes[end];
                return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
            };
            return side(ends.upper) * side(ends.lower) < -1e-6;
        };
        for (const DiagramEdge& first : diagram.edges) {
            for (const DiagramEdge& second : diagram.edges)
                QVERIFY(!parts(first, second) || !parts(second, first));
        }
    }

    void showsJoinMeetAndImplications() {
        Driver user({animals});
        QCOMPARE(countConcepts(user), 10);
        clickObject(user, "sparrow");
        VERIFY_CONTAINS(getListedText(user), "flies|bird|Extent: 1 object|sparrow");
        QCOMPARE(std::ranges::count(user.find<LatticeCanvas>()->getMarks(), NodeMark::Related), 4);
        const QAbstractItemModel* table = user.find<CrossTable>()->model();
        QVERIFY(table->index(0, 2).data(Qt::BackgroundRole).isValid());
        QVERIFY(!table->index(1, 2).data(Qt::BackgroundRole).isValid());
        clickObject(user, "bat", Qt::ShiftModifier);
        VERIFY_CONTAINS(getListedText(user), "above both|Intent: 1 attribute|flies|Extent: 2 objects|sparrow|bat|Meet");
        VERIFY_CONTAINS(getListedText(user), "Extent: 0 objects");

        user.type("Find in the lattice", "MAMM");
        QTest::keyClick(user.find<QWidget>("Find in the lattice"), Qt::Key_Return);
        user.waitUntilIdle();
        VERIFY_CONTAINS(getListedText(user), "mammal|Extent: 2 objects|bat|<b>dolphin");

        user.find<QTabWidget>("Beside the lattice")->setCurrentIndex(1);
        user.waitUntilIdle();
        QCOMPARE(user.find<ResultTableView>("Implications")->getTable().rows.size(), 2);
    }

    void editsTheTableWithUndo() {
        Driver user({animals});
        user.waitUntilIdle();
        auto* table = user.find<CrossTable>();
        const QAbstractItemModelTester tester(table->model());
        // Two consecutive edits, before the first is drawn.
        for (const int row : {0, 2}) {
            table->setCurrentIndex(table->model()->index(row, 0));
            QTest::keyClick(table, Qt::Key_Space);
        }
        QCOMPARE(countConcepts(user), 7);
        user.getWorkspace().undoStack().undo();
        user.getWorkspace().undoStack().undo();
        QCOMPARE(countConcepts(user), 10);

        runAction(user, "Hide or Show Attribute");
        QCOMPARE(countConcepts(user), 7);
        runAction(user, "Add Object…");
        user.find<QInputDialog>()->setTextValue("worm");
        user.find<QInputDialog>()->accept();
        user.waitUntilIdle();
        QCOMPARE(table->model()->headerData(4, Qt::Vertical).toString(), "worm");
        runAction(user, "Revert All Changes");
        QCOMPARE(countConcepts(user), 10);
        user.find<QSlider>("Support")->setValue(2);
        QCOMPARE(countConcepts(user), 5);
    }

    void theProjectKeepsDraggedNodes() {
        const std::filesystem::path project = temporaryDirectory.getPath("dragged.slens");
        double x = 0;
        {
            Driver user({animals});
            user.waitUntilIdle();
            auto* canvas = user.find<LatticeCanvas>();
            const double before = getSession(user).getDiagram()->nodes[1].x;
            const QPoint from = canvas->getPosition(1);
            QTest::mousePress(canvas, Qt::LeftButton, {}, from);
            QTest::mouseMove(canvas, from + QPoint(90, -900));
            QTest::mouseRelease(canvas, Qt::LeftButton, {}, from + QPoint(90, -900));
            x = getSession(user).getDiagram()->nodes[1].x;
            QVERIFY(x > before + 2);
            QVERIFY(getSession(user).getDiagram()->nodes[1].y > getSession(user).getDiagram()->nodes[0].y);
            runAction(user, "Keep in the Project");
            user.waitUntilIdle();
            QCOMPARE(user.getWorkspace().getSelectedItem()->step.kind, "lattice");
            user.trigger("save-as");
            user.choose(project);
        }
        Driver user({project});
        user.waitUntilIdle();
        QCOMPARE(getSession(user).getDiagram()->nodes[1].x, x);
        const std::string svg =
            FigurePrint(makeDiagramFigure(*getSession(user).getDiagram()), {}).renderBytes(FigureFormat::Svg);
        VERIFY_CONTAINS(QString::fromStdString(svg), ">&lt;b&gt;dolphin</text>");
        runAction(user, "Export as DOT…");
        user.choose(temporaryDirectory.getPath("out.dot"));
        QCOMPARE(QString::fromStdString(readFileContents(temporaryDirectory.getPath("out.dot"))).count("->"), 16);
    }

    void drawsAndWalksAModel() {
        Driver user;
        user.click("Fit 200 Sparse Dimensions");
        user.waitUntilIdle();
        user.getWorkspace().getSelection().setWords({"dog"});
        user.trigger("lattice-neighbours");
        const std::size_t concepts = countConcepts(user);
        QVERIFY(concepts > 12);
        QVERIFY(concepts < 60);
        VERIFY_CONTAINS(user.getVisibleText(), "for about 30 concepts");
        LatticeSession& session = getSession(user);
        labelDimension(user.getWorkspace(),
                       {session.getSource()->id, session.getScene()->analysis.input.getDimension(0)}, "pets");
        user.waitUntilIdle();
        QCOMPARE(session.getScene()->analysis.input.captions[0], "pets");
        user.find<QSlider>("Top k")->setValue(1);
        QVERIFY(countConcepts(user) < concepts);
        user.find<QSlider>("Threshold")->setValue(100);
        QVERIFY(countConcepts(user) <= 3);

        user.trigger("lattice-walk");
        const std::size_t start = countConcepts(user);
        VERIFY_CONTAINS(getListedText(user), "|dog");
        session.choose(0U);
        user.click("Open Below");
        QVERIFY(countConcepts(user) > start);
    }

    void offersASupportForAHugeLattice() {
        Driver user;
        showLatticeOfContext(user.window.getWorkbench(), makeRandomTable(60, 40, 0.6, Random(1)));
        user.waitUntilIdle();
        VERIFY_CONTAINS(user.getVisibleText(), "more than");
        user.click(QString("Support ≥ %1").arg(getSession(user).getScene()->fittingSupport));
        QVERIFY(countConcepts(user) > 20);
        QVERIFY(countConcepts(user) <= 300);
    }
};

SPARSELENS_TEST(LatticeTest)
#include "lattice_test.moc"
