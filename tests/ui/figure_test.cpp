#include "core/figure/model_figures.h"
#include "tests/support/test.h"
#include "ui/plot/figure_print.h"
#include "ui/plot/figure_view.h"

using namespace sparselens;

class FigureTest : public QObject {
    Q_OBJECT
    const Embedding vectors{Lexicon{"<b>&", "1e5", "\xff"}, Matrix{{4}, {2}, {1}}};
    const Figure figure = makeTopWordsFigure(vectors, topWords(vectors, 3).at(0));

private slots:
    void drawsBarsToScale() {
        const QImage image = FigurePrint(figure, {}).renderImage(150);
        const FigureStyle style;
        QList<int> lengths;
        for (int y = 0; y < image.height(); ++y) {
            int length = 0;
            for (int x = 0; x < image.width(); ++x)
                length += int(image.pixelColor(x, y) == style.getSeriesColour(denseColour));
            if (length > 0 && (lengths.empty() || std::abs(lengths.back() - length) > 9))
                lengths.append(length);
        }
        QCOMPARE(lengths.size(), 3);
        VERIFY_NEAR(double(lengths[0]) / lengths[2], 4, 0.15);
    }

    void putsACrowdOfDotsWhereItPutsOne() {
        const auto findColourCentre = [](const QImage& image) {
            QPointF sum;
            double total = 0;
            for (int y = 0; y < image.height(); ++y) {
                for (int x = 0; x < image.width(); ++x) {
                    const int colour = std::abs(qBlue(image.pixel(x, y)) - qRed(image.pixel(x, y)));
                    const int weight = colour > 20 ? colour : 0;
                    sum += weight * QPointF(x, y);
                    total += weight;
                }
            }
            return sum / total;
        };
        const auto computeCentres = [&](std::size_t dots) {
            // All but one lie beyond the axes.
            Scatter scatter{.colour = sparseColour, .points = std::vector<Point>(dots, {9, 9})};
            scatter.points.front() = {0.3, 0.7};
            const Figure densePlot{{}, {.from = 0, .to = 1}, {.from = 0, .to = 1}, {scatter}};
            FigureView view("dots");
            view.setFigure(densePlot);
            view.show();
            QCoreApplication::processEvents();
            const QImage onScreen = view.grab().toImage();
            return std::array{findColourCentre(FigurePrint(densePlot, {}).renderImage(300)),
                              findColourCentre(onScreen)};
        };
        const std::array one = computeCentres(1);
        const std::array many = computeCentres(1000);
        for (std::size_t i = 0; i < one.size(); ++i)
            VERIFY_NEAR(QLineF(one[i], many[i]).length(), 0, 0.3);
    }

    void writesPngThatQtReadsBack() {
        const FigurePrint print(figure, {});
        const QImage drawn = print.renderImage(Page().dpi);
        const QImage read = QImage::fromData(QByteArray::fromStdString(print.renderBytes(FigureFormat::Png)));
        QCOMPARE(read, drawn);
        QCOMPARE(read.dotsPerMeterY(), drawn.dotsPerMeterY());
    }

    void keepsWordsAsTextInVectorOutput() {
        const std::string svg = FigurePrint(figure, {}).renderBytes(FigureFormat::Svg);
        VERIFY_CONTAINS(QString::fromStdString(svg), ">&lt;b&gt;&amp;</text>");
        VERIFY_CONTAINS(QString::fromStdString(svg), ">1e5</text>");
    }

    void shrinksATitleBeforeCuttingIt() {
        const QString title = "Activations (85.9% zero)";
        const int width = QFontMetrics(QFont()).horizontalAdvance(title);
        QCOMPARE(FittedText(title, QFont(), width * 9 / 10).text, title);
        VERIFY_CONTAINS(FittedText(title, QFont(), width / 2).text, "…");
    }

    void followsLinksByKeyboard() {
        FigureView view("words");
        view.setFigure(figure);
        view.show();
        std::string followed;
        connect(&view, &FigureView::linkActivated, [&](const Link& link) { followed = link.word.value(); });
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Down, Qt::Key_Down, Qt::Key_Return})
            QTest::keyClick(&view, key);
        QCOMPARE(followed, "\xff");
    }
};

SPARSELENS_TEST(FigureTest)
#include "figure_test.moc"
