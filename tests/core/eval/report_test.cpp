#include "core/figure/figure_data.h"
#include "core/figure/rdm_figures.h"
#include "core/figure/table_formats.h"
#include "core/io/tables/table.h"
#include "core/steps/norms/property_details.h"
#include "tests/support/test.h"

#include <rapidcheck.h>

using namespace sparselens;
using namespace sparselens::test;

class ReportTest : public QObject {
    Q_OBJECT
    const ResultTable table_{
        "t",
        "Scores",
        "A note.",
        {{"Model"}, {"ρ", 2, true}},
        {{"=a_b & <c>|", Score{0.504, {{-0.001, 0.75}}}}, {"50%", Score{0.496}}, {"[x]", Score{-0.25}}}};
    /// Two animals and two tools, alternating.
    const RdmSource sparse_{"sparse",
                            std::make_shared<const Embedding>(
                                Lexicon{"dog", "saw", "cat", "axe"},
                                SparseMatrix::fromDense({{4, 0, 1, 0}, {0, 4, 0, 1}, {3, 0, 0, 0}, {0, 3, 1, 0}}))};
    const RdmSource person_{"person",
                            {},
                            {std::make_shared<const Rdm>(Rdm{
                                "p", "", std::make_shared<const Lexicon>(Lexicon{"cat", "dog", "saw"}), {1, 2, 3}})}};

    static const Matrix& getCells(const Figure& panel) { return *std::get<Heatmap>(panel.layers.front()).values; }

    static QString getOrder(const RdmComparison& sheet) {
        std::string words;
        for (const Category& word : sheet.figure.panels.front().x.categories)
            words += word.label + ' ';
        return QString::fromStdString(words).trimmed();
    }

private slots:
    void writesCsvWithAllDigitsAndNoFormula() {
        QCOMPARE(formatCsv(table_), "Model,ρ,ρ low,ρ high\n'=a_b & <c>|,0.504,-0.001,0.75\n50%,0.496,,\n[x],-0.25,,\n");
    }

    void writesBooktabsWithTiesMarked() {
        VERIFY_CONTAINS(QString::fromStdString(formatLatex(table_)), R"(\begin{tabular}{lr}
\toprule
Model & $\rho$ \\
\midrule
=a\_b \& \textless{}c\textgreater{}\textbar{} & $\mathbf{0.50}$ {\scriptsize $[0.00, 0.75]$} \\
50\% & $\mathbf{0.50}$ \\
{[}x{]} & $-0.25$ \\
\bottomrule)");
    }

    void writesMarkdownWithoutMarkupFromWords() {
        QCOMPARE(formatMarkdown(table_), R"(**Scores.** A note.

| Model | ρ |
| --- | ---: |
| =a\_b \& \<c\>\| | **0.50 [0.00, 0.75]** |
| 50% | **0.50** |
| \[x\] | -0.25 |
)");
    }

    void anyTextStaysInItsCell() {
        const auto texts = rc::gen::container<std::string>(rc::gen::elementOf(std::string("a,\"&|\\\n{}%")));
        QVERIFY(rc::check([&] {
            const ResultTable table{{}, {}, {}, {{"Word"}, {"Score"}}, {{'w' + *texts + 'w', Score{1}}}};
            const Table read = parseTable("t", formatCsv(table), {{}, Delimiter::Comma});
            RC_ASSERT(read.rows.at(1).cells == std::vector<std::string>({table.formatCellAt(0, 0), "1"}));
            const auto unescaped = [](const std::string& text, char mark) {
                return QString::fromStdString(text).remove(QRegularExpression(R"(\\.)")).count(mark);
            };
            RC_ASSERT(unescaped(formatLatex(table), '&') == 2);
            RC_ASSERT(unescaped(formatLatex(table), '{') == unescaped(formatLatex(table), '}'));
            RC_ASSERT(unescaped(formatMarkdown(table), '|') == 9);
        }));
    }

    void writesTheNumbersBehindAFigure() {
        const Figure bars{.x = {.categories = {{"MEN"}}},
                          .y = {"Score"},
                          .layers = {Bars{.name = "a", .positions = {0}, .lengths = {0.5}, .intervals = {{0.25, 1}}}}};
        QCOMPARE(formatCsv(bars), "Series,Category,Score,Score low,Score high\na,MEN,0.5,0.25,1\n");
    }

    void ordersRdmsAsSpecifiedByCategoryOrByClustering() {
        const auto order = [&](const char* words, RdmOrder how) {
            return getOrder(compareRdms({&sparse_, 1}, parseWordList(words), {how}));
        };
        QCOMPARE(order("axe, dog, saw, cat, dog", RdmOrder::Specified), "axe dog saw cat");
        QCOMPARE(order("x: dog, saw\ny: cat\nx: axe", RdmOrder::Category), "dog saw axe cat");
        QCOMPARE(order("axe, dog, saw, cat", RdmOrder::Category), "axe saw dog cat");
        QCOMPARE(order("dog, saw, cat, axe", RdmOrder::Clustering), "dog cat saw axe");
    }

    void comparesRdmsOnTheWordsThatAllHave() {
        const std::vector sources{sparse_, person_};
        const auto [figure, note] = compareRdms(sources, parseWordList("dog, saw, cat, axe"), {.percentiles = false});
        VERIFY_CONTAINS(QString::fromStdString(note), "3 of 4 words. person lacks 1: \"axe\"");
        QCOMPARE(getCells(figure.panels.at(1))(0, 1), 3.F);
        VERIFY_NEAR(getCells(figure.panels.at(2))(0, 1), getCells(figure.panels[0])(0, 1) - 3, 1e-6);
        QVERIFY(std::get<Heatmap>(figure.panels[0].layers[0]).scale ==
                std::get<Heatmap>(figure.panels[1].layers[0]).scale);
        VERIFY_CONTAINS(captureError([&] { compareRdms(sources, parseWordList("dog, axe, cat"), {}); }),
                        "at least 3 words");
    }

    void splitsACosineByDimension() {
        const Figure figure = makeSharedDimensionsFigure(sparse_.vectors, 0, 3, getDimensionNumber);
        QCOMPARE(figure.y.categories.size(), 1U);
        QCOMPARE(figure.y.categories[0].link.dimension, 2U);
        VERIFY_NEAR(std::get<Bars>(figure.layers[0]).lengths[0], 1 / std::sqrt(170), 1e-6);
    }
};

SPARSELENS_TEST(ReportTest)
#include "report_test.moc"
