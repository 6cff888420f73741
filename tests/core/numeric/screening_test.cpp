#include "core/base/random.h"
#include "core/numeric/product_screen.h"
#include "core/numeric/products.h"
#include "core/numeric/similar_rows.h"
#include "core/numeric/vector_moments.h"
#include "tests/support/test.h"

#include <hwy/targets.h>

#include <numeric>

using namespace sparselens;

class ScreeningTest : public QObject {
    Q_OBJECT

    static double computeDot(std::span<const float> left, std::span<const float> right) {
        return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
    }

    static PaddedMatrix makeUnitRows(std::size_t rowCount, std::size_t width, double mean, Random random) {
        PaddedMatrix matrix(rowCount, width);
        for (std::size_t i = 0; i < rowCount; ++i) {
            for (float& value : matrix.getRow(i))
                value = float(random.drawUniform() - 0.5 + mean);
            const double norm = std::sqrt(computeDot(matrix.getRow(i), matrix.getRow(i)));
            for (float& value : matrix.getRow(i))
                value = float(value / norm);
        }
        return matrix;
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<qint64>("target");
        QTest::addColumn<int>("width");
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            for (const int width : {2, 7, 16, 33, 300})
                QTest::addRow("%s %d", hwy::TargetName(target), width) << qint64(target) << width;
        }
    }
    void init() {
        QFETCH_GLOBAL(const qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void selectsTheLargestProducts() {
        QFETCH_GLOBAL(const int, width);
        // With a large mean, all cosines are near 1, where the sums come closest to overflow.
        for (const double mean : {0.0, 2.0}) {
            const PaddedMatrix targets = makeUnitRows(333, width, mean, Random(1));
            const PaddedMatrix rows = makeUnitRows(13, width, mean, Random(2));
            ProductScreen screen;
            screen.setTargets(targets, std::vector(333, 1.0F));
            ProductScreen::Queries queries;
            for (std::size_t i = 0; i < 13; ++i)
                queries.set(i, rows[i], screen);
            queries.run(13, 333, screen);
            for (std::size_t i = 0; i < 13; ++i) {
                const IndexSpan selected = queries.selectTargets(i, 16, screen);
                QVERIFY(selected.size() >= 14 && selected.size() <= 16);
                double worstSelected = 1;
                double bestOther = -1;
                for (std::uint32_t j = 0; j < 333; ++j) {
                    const double product = computeDot(rows.getRow(i), targets.getRow(j));
                    if (std::ranges::contains(selected, j))
                        worstSelected = std::min(worstSelected, product);
                    else
                        bestOther = std::max(bestOther, product);
                }
                QVERIFY(bestOther < worstSelected + 0.02);
            }
        }
    }

    void multipliesListedRoundedRows() {
        QFETCH_GLOBAL(const int, width);
        const PaddedMatrix rows = makeUnitRows(11, width, 0, Random(3));
        PaddedMatrix pairs(11, kernels::getPackedPairCount(width));
        std::vector<const float*> pointers;
        for (std::size_t i = 0; i < 11; ++i) {
            kernels::roundToPairs(rows[i], width, kernels::maxRoundedNorm, pairs[i]);
            pointers.push_back(pairs[i]);
        }
        PaddedMatrix products(5, 11);
        kernels::dotRounded(std::span(pointers).first(5), pointers, pairs.getColumnCount(),
                            1 / (kernels::maxRoundedNorm * kernels::maxRoundedNorm), products.getView(0));
        for (std::size_t i = 0; i < 5; ++i) {
            for (std::size_t j = 0; j < 11; ++j)
                VERIFY_NEAR(products[i][j], computeDot(rows.getRow(i), rows.getRow(j)), 1e-4);
        }
    }

    void findsEverySimilarPair() {
        QFETCH_GLOBAL(const int, width);
        PaddedMatrix rows = makeUnitRows(150, width, 0, Random(4));
        for (std::size_t copy = 100; copy < 140; ++copy)
            std::ranges::copy(rows.getRow(3), rows[copy]);
        std::ranges::fill(rows.getRow(7), 0.0F);
        constexpr float minCosine = 0.9F;
        std::vector<std::pair<std::size_t, std::size_t>> expected;
        for (std::size_t second = 0; second < 150; ++second) {
            for (std::size_t first = 0; first < second; ++first) {
                if (computeDot(rows.getRow(first), rows.getRow(second)) >= minCosine)
                    expected.emplace_back(first, second);
            }
        }
        std::vector<std::pair<std::size_t, std::size_t>> actual;
        for (const SimilarRows& pair : findSimilarRows(rows, minCosine, {}))
            actual.emplace_back(pair.first, pair.second);
        QVERIFY(actual == expected);
    }

    void sumsDeviationsFromALargeMean() {
        std::vector<VectorMoments> parts(3); // The second is empty.
        for (const float offset : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F})
            parts[offset < 2 ? 0 : 2].add(std::array{1e7F + offset, -2 * offset});
        VERIFY_NEAR(sumSquaredDeviations(parts), 10 + 40, 1e-6);
    }
};

SPARSELENS_TEST(ScreeningTest)
#include "screening_test.moc"
