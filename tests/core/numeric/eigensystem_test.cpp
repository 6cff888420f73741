#include "core/base/random.h"
#include "core/numeric/correlation.h"
#include "core/numeric/tridiagonal.h"
#include "tests/support/test.h"

#include <rapidcheck.h>

#undef emit // oneTBB has functions with the name of this Qt macro.
#include <tbb/task_arena.h>

using namespace sparselens;

class EigensystemTest : public QObject {
    Q_OBJECT

    /// A matrix with these eigenvalues and random eigenvectors.
    static DoubleMatrix makeMatrix(const std::vector<double>& values, Random& random) {
        DoubleMatrix basis{values.size(), values.size()};
        std::ranges::generate(basis.values, [&] { return random.drawUniform() - 0.5; });
        for (std::size_t i = 0; i < basis.rows; ++i)
            orthonormalize(basis.getRow(i), basis.values.data(), i);
        DoubleMatrix scaled = basis;
        for (std::size_t i = 0; i < basis.rows; ++i)
            std::ranges::transform(basis.getRow(i), values, scaled.getRow(i).begin(), std::multiplies());
        return computeRowProducts(scaled, basis);
    }

    static void checkEigenpairs(std::size_t size, std::size_t count, Random& random) {
        // Few levels give repeated eigenvalues, zero among them.
        const std::size_t levelCount = std::array{1, 3, 40, 100'000}[random.drawBelow(4)];
        std::vector<double> expected(size);
        std::ranges::generate(expected, [&] { return double(random.drawBelow(levelCount)) / double(levelCount); });
        std::ranges::sort(expected, std::greater());
        const DoubleMatrix matrix = makeMatrix(expected, random);
        const auto [values, vectors] = computeLeadingEigensystem(matrix, count);
        const DoubleMatrix images = computeRowProducts(vectors, matrix);
        const DoubleMatrix overlaps = computeRowProducts(vectors, vectors);
        double maxError = 0;
        for (std::size_t k = 0; k < count; ++k) {
            RC_ASSERT(std::abs(values[k] - expected[k]) < 1e-9);
            for (std::size_t j = 0; j < size; ++j)
                maxError = std::max(std::abs(images(k, j) - values[k] * vectors(k, j)), maxError);
            for (std::size_t j = 0; j < count; ++j)
                maxError = std::max(std::abs(overlaps(k, j) - double(k == j)), maxError);
        }
        RC_ASSERT(maxError < 1e-9);
    }

private slots:
    void reductionFindsRepeatedAndDistinctEigenvalues() {
        QVERIFY(rc::check([] {
            Random random(*rc::gen::arbitrary<std::uint32_t>());
            const std::size_t size = 1 + random.drawBelow(90);
            checkEigenpairs(size, 1 + random.drawBelow(size), random);
        }));
    }

    void lanczosFindsRepeatedAndDistinctEigenvalues() {
        static_assert(isLanczosFaster(400, 8));
        Random random(1);
        for (std::size_t round = 0; round < 16; ++round)
            checkEigenpairs(400, 1 + round / 2, random);
    }

    void resultsDoNotDependOnThreadCount() {
        Random random(2);
        std::vector<double> values(330);
        std::ranges::generate(values, [&] { return 0.1 + random.drawUniform(); });
        const DoubleMatrix matrix = makeMatrix(values, random);
        const auto decompose = [&] {
            return std::array{computeLeadingEigensystem(matrix, 2).vectors.values,
                              computeLeadingEigensystem(matrix, 100).vectors.values,
                              Cholesky(matrix).solve(matrix).values};
        };
        const auto serial = tbb::task_arena(1).execute(decompose);
        QVERIFY(tbb::task_arena(4).execute(decompose) == serial);
        for (std::size_t k = 0; k < matrix.values.size(); ++k)
            VERIFY_NEAR(serial[2][k], double(k / matrix.rows == k % matrix.rows), 1e-10);
    }
};

SPARSELENS_TEST(EigensystemTest)
#include "eigensystem_test.moc"
