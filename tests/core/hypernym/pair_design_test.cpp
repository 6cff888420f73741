#include "core/base/random.h"
#include "core/hypernym/pair_design.h"
#include "tests/support/test.h"

using namespace sparselens;

class PairDesignTest : public QObject {
    Q_OBJECT

    static SparseMatrix drawAttributes(std::size_t rows, std::size_t columns, Random& random) {
        Matrix dense(rows, columns);
        std::ranges::generate(dense.getValues(), [&] { return random.drawBelow(10) == 0; });
        return SparseMatrix::fromDense(dense);
    }

    static PaddedMatrix drawValues(std::size_t rows, std::size_t columns, Random& random) {
        PaddedMatrix values(rows, columns);
        for (std::size_t i = 0; i < rows; ++i)
            std::ranges::generate(values.getRow(i), [&] { return random.drawUniform() - 0.5; });
        return values;
    }

private slots:
    void productsAgreeWithMarginsForSharedAndOwnCandidates() {
        constexpr std::size_t attributeCount = 70;
        constexpr std::size_t featureCount = 3;
        Random random(1);
        const SparseMatrix queries = drawAttributes(45, attributeCount, random);
        const SparseMatrix candidates = drawAttributes(75, attributeCount, random);
        const PaddedMatrix weights = drawValues(attributeCount + 1, attributeCount, random);
        for (const bool isShared : {true, false}) {
            std::vector<PairExamples> examples;
            for (std::size_t q = 0; q < queries.getRowCount(); ++q)
                examples.push_back({queries.getRow(q), isShared ? makeIndexRange(75) : random.drawPermutation(75),
                                    drawValues(featureCount, 75, random)});
            const TaskContext task;
            PairDesign design(examples, candidates, attributeCount, task);
            const std::vector<PairDesign::Values> margins = design.computeMargins(weights);
            double squares = 0;
            for (std::size_t q = 0; q < examples.size(); ++q) {
                const std::vector<float> expected = computePairMargins(examples[q], candidates, weights);
                for (std::size_t k = 0; k < expected.size(); ++k) {
                    VERIFY_NEAR(margins[q].at(k), expected[k], 1e-4);
                    squares += expected[k] * expected[k];
                }
            }
            // w . X^T X w = |X w|^2
            const PaddedMatrix image =
                design.multiplyTransposed([&](std::size_t q, PairDesign::Values& values) { values = margins[q]; });
            double product = 0;
            for (std::size_t i = 0; i < image.getRowCount(); ++i) {
                for (std::size_t j = 0; j < image.getColumnCount(); ++j)
                    product += image[i][j] * weights[i][j];
            }
            VERIFY_NEAR(product / squares, 1, 1e-5);
        }
    }
};

SPARSELENS_TEST(PairDesignTest)
#include "pair_design_test.moc"
