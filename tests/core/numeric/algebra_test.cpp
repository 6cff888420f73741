#include "core/base/random.h"
#include "core/numeric/products.h"
#include "core/numeric/svd.h"
#include "tests/support/test.h"

#include <rapidcheck.h>

#include <atomic>
#include <thread>

using namespace sparselens;

class AlgebraTest : public QObject {
    Q_OBJECT

    static DoubleMatrix makeRandomMatrix(std::size_t rows, std::size_t columns) {
        Random random(rows * 1000 + columns);
        DoubleMatrix matrix{rows, columns};
        for (double& value : matrix.values)
            value = random.drawUniform() - 0.5;
        return matrix;
    }

    static double computeDistance(const DoubleMatrix& a, const DoubleMatrix& b) {
        double largest = 0;
        for (std::size_t k = 0; k < a.values.size(); ++k)
            largest = std::max(largest, std::abs(a.values[k] - b.values.at(k)));
        return largest;
    }

private slots:
    void kernelAgreesWithDoubleProductsOnAnyShape() {
        QVERIFY(rc::check([] {
            const auto size = [](std::size_t below) {
                return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(1, below));
            };
            const kernels::ProductShape shape{size(15), size(300), size(150)};
            const DoubleMatrix left = makeRandomMatrix(shape.rows, shape.inner);
            const DoubleMatrix right = makeRandomMatrix(shape.inner, shape.columns);
            PaddedMatrix out(shape.rows, shape.columns);
            for (const auto write : {kernels::Write::Add, kernels::Write::Replace, kernels::Write::Add})
                kernels::multiply(shape, makePaddedMatrix(left).getView(0), makePaddedMatrix(right).getView(0),
                                  out.getView(0), write);

            DoubleMatrix half{shape.rows, shape.columns};
            for (std::size_t i = 0; i < shape.rows; ++i)
                std::ranges::transform(out.getRow(i), half.getRow(i).begin(), [](float x) { return x / 2; });
            RC_ASSERT(computeDistance(half, computeRowProducts(left, right.getTranspose())) < 1e-4);
        }));
    }

    void svdRebuildsTallAndWideMatrices() {
        for (const auto& [rows, columns] : {std::pair{140, 9}, {9, 140}}) {
            const DoubleMatrix matrix = computeRowProducts(makeRandomMatrix(rows, 5), makeRandomMatrix(columns, 5));
            const Svd svd = computeTruncatedSvd(matrix);
            QCOMPARE(svd.singularValues.size(), 5U);
            QVERIFY(std::ranges::is_sorted(svd.singularValues, std::greater()));
            QVERIFY(computeDistance(computeRowProducts(svd.scores, svd.axes.getTranspose()), matrix) < 1e-9);
            const DoubleMatrix overlaps = computeRowProducts(svd.axes, svd.axes);
            VERIFY_NEAR(overlaps(3, 3), 1, 1e-9);
            VERIFY_NEAR(overlaps(1, 4), 0, 1e-9);
        }
    }

    void givesTheSameNumbersOnSeveralThreadsAtOnce() {
        const DoubleMatrix factor = makeRandomMatrix(24, 30);
        const DoubleMatrix matrix = computeRowProducts(factor, factor);
        const DoubleMatrix sides = makeRandomMatrix(24, 24);
        const std::vector<double> expected = Cholesky(matrix).solve(sides).values;
        std::atomic<int> wrong = 0;
        const auto solveOften = [&] {
            for (int round = 0; round < 5000; ++round)
                wrong += Cholesky(matrix).solve(sides).values != expected;
        };
        std::thread other(solveOften);
        solveOften();
        other.join();
        QCOMPARE(wrong.load(), 0);
    }

    void solvesPositiveDefiniteSystems() {
        const DoubleMatrix factor = makeRandomMatrix(12, 30);
        const DoubleMatrix matrix = computeRowProducts(factor, factor);
        const DoubleMatrix solutions = makeRandomMatrix(300, 12);
        QVERIFY(computeDistance(Cholesky(matrix).solve(computeRowProducts(solutions, matrix)), solutions) < 1e-9);
    }
};

SPARSELENS_TEST(AlgebraTest)
#include "algebra_test.moc"
