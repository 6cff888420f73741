#include "core/base/random.h"
#include "core/numeric/padded_algebra.h"
#include "core/numeric/products.h"
#include "tests/support/test.h"

#include <hwy/targets.h>

#include <numeric>

using namespace sparselens;

class ProductsTest : public QObject {
    Q_OBJECT
    Random random_{1};

    PaddedMatrix makeRandomRows(std::size_t rows, std::size_t columns, double density = 1) {
        PaddedMatrix matrix(rows, columns);
        for (std::size_t i = 0; i < rows; ++i) {
            for (float& value : matrix.getRow(i))
                value = random_.drawUniform() < density ? float(2 * random_.drawUniform() - 1) : 0;
        }
        return matrix;
    }

    static double computeDot(std::span<const float> left, std::span<const float> right) {
        return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
    }

    static PaddedMatrix getPairs(const PaddedMatrix& rows, float factor) {
        PaddedMatrix pairs(rows.getRowCount(), kernels::getPackedPairCount(rows.getColumnCount()));
        for (std::size_t i = 0; i < rows.getRowCount(); ++i)
            kernels::roundToPairs(rows[i], rows.getColumnCount(), factor, pairs[i]);
        return pairs;
    }

private slots:
    /// Each instruction set, at widths around the edges of lines, pairs and panels.
    void initTestCase_data() {
        QTest::addColumn<qint64>("target");
        QTest::addColumn<int>("width");
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            for (const int width : {1, 15, 16, 17, 32, 33, 49, 100, 129, 300})
                QTest::addRow("%s %d", hwy::TargetName(target), width) << qint64(target) << width;
        }
    }
    void init() {
        QFETCH_GLOBAL(const qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void roundedRowsComeBackAndMultiply() {
        QFETCH_GLOBAL(const int, width);
        constexpr float factor = 1800; // 300 values of at most 1 stay within maxRoundedNorm.
        const PaddedMatrix left = makeRandomRows(13, width);
        const PaddedMatrix right = makeRandomRows(70, width);
        const PaddedMatrix pairs = getPairs(left, factor);

        PaddedMatrix unpacked(13, 2 * getPaddedLength(pairs.getColumnCount()));
        kernels::unpackPairs(pairs.getView(0), std::vector(13, 1 / factor), width, unpacked.getView(0));
        PaddedMatrix product(13, 70);
        kernels::multiplyRounded(
            {13, pairs.getColumnCount(), 70}, pairs.getView(0), std::vector(13, 1 / (factor * factor)).data(),
            computeTranspose(getPairs(right, factor)).getView(0), product.getView(0), kernels::Write::Replace);
        for (std::size_t i = 0; i < 13; ++i) {
            for (std::size_t k = 0; k < getPaddedLength(width); ++k)
                VERIFY_NEAR(unpacked[i][k], left[i][k], 0.51 / factor);
            for (std::size_t j = 0; j < 70; ++j)
                VERIFY_NEAR(product[i][j], computeDot(left.getRow(i), right.getRow(j)),
                            1.5 * std::sqrt(width) / factor);
        }
    }

    void aSparseProductAddsTheListedRowsOnTheGrid() {
        QFETCH_GLOBAL(const int, width);
        const PaddedMatrix left = makeRandomRows(6, 40, 0.2);
        const PaddedMatrix right = makeRandomRows(40, width);
        const PaddedMatrix columns = computeTranspose(right);
        PaddedMatrix sums(6, width);
        constexpr float grid = 0x1p-10F;
        for (int times = 0; times < 2; ++times)
            kernels::addSparseProduct(SparseMatrix::fromDense(makeUnpaddedMatrix(left)),
                                      std::vector<std::uint32_t>{1, 3, 5}, right.getView(0), width, sums.getView(0),
                                      0x1.8p23F * grid);
        for (std::size_t i = 0; i < 6; ++i) {
            for (std::size_t k = 0; k < columns.getRowCount(); ++k) {
                VERIFY_NEAR(sums[i][k], i % 2 == 1 ? 2 * computeDot(left.getRow(i), columns.getRow(k)) : 0,
                            1.01 * grid);
                QVERIFY(std::fmod(sums[i][k], grid) == 0);
            }
        }
    }
};

SPARSELENS_TEST(ProductsTest)
#include "products_test.moc"
